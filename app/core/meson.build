core_deps = [api, uchardet]

core_library = static_library(
  'qipan-core',
  files(
    'qp-computer.c',
    'qp-count.c',
    'qp-document.c',
    'qp-draft.c',
    'qp-encoding.c',
    'qp-export.c',
    'qp-file.c',
    'qp-games.c',
    'qp-generic-ai.c',
    'qp-import.c',
    'qp-marks.c',
    'qp-match.c',
    'qp-node.c',
    'qp-page.c',
    'qp-painter.c',
    'qp-paths.c',
    'qp-player.c',
    'qp-record.c',
    'qp-registry.c',
    'qp-result.c',
    'qp-settings.c',
    'qp-sgf-read.c',
    'qp-sgf-write.c',
    'qp-sheet.c',
    'qp-stage.c',
    'qp-synth.c',
    'qp-writer.c',
  ),
  include_directories: '../..',
  dependencies: core_deps,
)

core = declare_dependency(
  link_with: core_library,
  include_directories: ['.', '../..'],
  dependencies: core_deps,
)
