# The way in and the way out for every file format.
uses = [core_record, uchardet, libarchive]
sources = files(
  'qp-charset.c',
  'qp-convert.c',
  'qp-encoding.c',
  'qp-formats.c',
  'qp-import.c',
  'qp-origin.c',
)
