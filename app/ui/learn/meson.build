# The window for lessons and puzzles.
uses = [ui_forms, ui_progress]
sources = files(
  'qp-course-page.c',
  'qp-course.c',
  'qp-guess-series.c',
  'qp-learn-window.c',
  'qp-lesson-series.c',
  'qp-puzzle-layout.c',
  'qp-puzzle-panel.c',
  'qp-puzzle-series.c',
  'qp-puzzle-view.c',
  'qp-series.c',
)
