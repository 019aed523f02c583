# Pictures, books and animations.
uses = [core_learn, zlib]
sources = files(
  'qp-animation.c',
  'qp-apng.c',
  'qp-book.c',
  'qp-diagram.c',
  'qp-exercise.c',
  'qp-export.c',
  'qp-flow.c',
  'qp-framing.c',
  'qp-handout.c',
  'qp-page.c',
  'qp-pdf-book.c',
  'qp-sheet.c',
)
