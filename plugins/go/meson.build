subdir('ai')
subdir('solver')
subdir('study')

# The rules and the engine, which the trainer and the tests share with the plugin.
go_library = static_library(
  'go-engine',
  go_ai_sources,
  go_solver_sources,
  go_goal_sources,
  files(
    'count/confirmation.c',
    'count/dead.c',
    'count/enclosure.c',
    'count/playout.c',
    'count/remains.c',
    'goban.c',
    'region.c',
    'rules.c',
    'ruleset.c',
    'scoring.c',
  ),
  link_with: go_kernels,
  c_args: go_ai_args,
  dependencies: go_ai_uses,
  include_directories: ['.', '../..'],
  gnu_symbol_visibility: 'hidden',
)
go_engine = declare_dependency(link_with: go_library, include_directories: '.', dependencies: api)

plugin_dependencies += {'go': go_engine}
plugin_sources += {
  'go': go_study_sources + files(
    'board.c',
    'formats/dialects.c',
    'formats/formats.c',
    'formats/gib.c',
    'formats/ngf.c',
    'formats/ugf.c',
    'formats/words.c',
    'guide.c',
    'indexing.c',
    'notation.c',
    'plugin.c',
    'protocol/analysis.c',
    'protocol/client.c',
    'protocol/clock.c',
    'protocol/script.c',
    'protocol/server-board.c',
    'protocol/server-search.c',
    'protocol/server.c',
  ),
}

mime_types += [
  'application/x-go-sgf',
  'application/x-go-gib',
  'application/x-go-ngf',
  'application/x-go-ugf',
]

if not is_windows
  subdir('compose')
  subdir('train')
endif
