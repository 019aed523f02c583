# The way in and the way out for every file format.
uses = [core_record, uchardet, libarchive.partial_dependency(compile_args: true, includes: true)]
sources = files(
  'qp-archive.c',
  'qp-charset.c',
  'qp-convert.c',
  'qp-encoding.c',
  'qp-formats.c',
  'qp-import.c',
  'qp-origin.c',
)
