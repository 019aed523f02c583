api_headers = files(
  'qipan.h',
  'qp-canvas.h',
  'qp-cpu.h',
  'qp-deepen.h',
  'qp-embed.h',
  'qp-format.h',
  'qp-game.h',
  'qp-grid.h',
  'qp-lines.h',
  'qp-node.h',
  'qp-options.h',
  'qp-props.h',
  'qp-random.h',
  'qp-root.h',
  'qp-scene.h',
  'qp-search.h',
  'qp-table.h',
  'qp-text.h',
  'qp-thinker.h',
  'qp-types.h',
)

api_library = shared_library(
  'qipan',
  files(
    'qp-canvas.c',
    'qp-cpu.c',
    'qp-deepen.c',
    'qp-grid.c',
    'qp-lines.c',
    'qp-node.c',
    'qp-options.c',
    'qp-props.c',
    'qp-reader.c',
    'qp-scan.c',
    'qp-root.c',
    'qp-scene.c',
    'qp-search-run.c',
    'qp-search.c',
    'qp-stone.c',
    'qp-table.c',
    'qp-text.c',
    'qp-thinker.c',
    'qp-types.c',
    'qp-wood.c',
  ),
  c_args: '-DQP_BUILDING_API',
  dependencies: [gio, gmodule, pangocairo, intl, libm],
  gnu_symbol_visibility: 'hidden',
  soversion: 1,
  install: true,
)

api = declare_dependency(
  link_with: api_library,
  include_directories: '.',
  dependencies: [gio, gmodule, pangocairo, intl, libm],
)

install_headers(api_headers, subdir: 'qipan-1')
import('pkgconfig').generate(
  api_library,
  name: 'qipan-1',
  description: 'The interface for Qipan game plugins',
  subdirs: 'qipan-1',
  requires: ['gio-2.0', 'gmodule-no-export-2.0', 'pangocairo'],
  variables: {'plugindir': '${prefix}' / plugin_dir},
)
