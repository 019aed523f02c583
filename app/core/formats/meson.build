# The way in and the way out for every file format.
uses = [core_record]
foreach loaded_later : [uchardet, libarchive]
  uses += loaded_later.partial_dependency(compile_args: true, includes: true)
endforeach
sources = files(
  'qp-archive.c',
  'qp-charset.c',
  'qp-convert.c',
  'qp-encoding.c',
  'qp-formats.c',
  'qp-import.c',
  'qp-origin.c',
)
