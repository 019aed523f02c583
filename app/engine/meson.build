engine_library = static_library(
  'qipan-engine',
  files(
    'qp-child.c',
    'qp-contender.c',
    'qp-duel.c',
    'qp-log.c',
    'qp-outsider.c',
    'qp-tally.c',
    is_windows ? 'qp-spawn-windows.c' : 'qp-spawn-posix.c',
  ),
  dependencies: core,
)

engine = declare_dependency(link_with: engine_library, include_directories: '.', dependencies: core)
