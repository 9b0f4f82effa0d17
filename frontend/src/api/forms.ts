/** Request options for a multipart form, whose files the generated types describe as text. */
export function multipart(fields: Record<string, string | number | File | (string | File)[]>) {
  const form = new FormData();
  for (const [name, values] of Object.entries(fields)) {
    for (const value of [values].flat()) {
      form.append(name, value instanceof File ? value : String(value));
    }
  }
  return { body: form as never };
}
