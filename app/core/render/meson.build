# Painting a board, and animating it.
uses = [core_game]
sources = files('qp-analysis-overlay.c', 'qp-marks.c', 'qp-painter.c', 'qp-scene-animator.c')
