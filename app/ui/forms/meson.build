# Forms and their fields.
uses = [ui_board, engine]
sources = files(
  'qp-clock-editor.c',
  'qp-engine-form.c',
  'qp-export-form.c',
  'qp-game-form.c',
  'qp-info-form.c',
  'qp-new-game-form.c',
  'qp-option-field.c',
  'qp-preferences.c',
  'qp-reopen-form.c',
  'qp-rules-page.c',
  'qp-seat-editor.c',
)
