ui_deps = [core, gtk, ao]

ui_library = static_library(
  'qipan-ui',
  files(
    'qp-application.c',
    'qp-board-input.c',
    'qp-board-view.c',
    'qp-chooser.c',
    'qp-color-scheme.c',
    'qp-dialog.c',
    'qp-export-form.c',
    'qp-game-page.c',
    'qp-icon.c',
    'qp-keys.c',
    'qp-miniature.c',
    'qp-move-list.c',
    'qp-new-game-form.c',
    'qp-option-field.c',
    'qp-seat-editor.c',
    'qp-seat-row.c',
    'qp-speaker.c',
    'qp-sprites.c',
    'qp-start-page.c',
    'qp-toast.c',
    'qp-window-actions.c',
    'qp-window-files.c',
    'qp-window-leave.c',
    'qp-window-menus.c',
    'qp-window.c',
  ),
  resources,
  dependencies: ui_deps,
)

ui = declare_dependency(link_whole: ui_library, include_directories: '.', dependencies: ui_deps)
