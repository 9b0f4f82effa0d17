import shutil

FLAGS = ["--disable-background-networking", "--disable-component-update"]


def find_chromium():
    names = ("chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


def launch(playwright):
    return playwright.chromium.launch(executable_path=find_chromium(), args=FLAGS)
