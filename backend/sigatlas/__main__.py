from sigatlas.cli.main import main

main()
