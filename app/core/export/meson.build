# Pictures, books and animations.
uses = [core_study, zlib]
sources = files(
  'qp-animation.c',
  'qp-apng.c',
  'qp-export.c',
  'qp-flow.c',
  'qp-page.c',
  'qp-pdf-book.c',
  'qp-sheet.c',
)
