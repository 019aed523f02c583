subdir('example')
subdir('support')

test_env = environment()
test_env.set('QIPAN_PLUGIN_PATH', meson.project_build_root() / 'plugins', example_dir, separator: is_windows ? ';' : ':')
test_env.set('QP_TEST_CLI', cli.full_path())
test_env.set('QP_TEST_PBRAIN', pbrain.full_path())
test_env.set('QP_TEST_PUPPET', puppet.full_path())
test_env.set('QP_TEST_ODD_PLUGINS', meson.current_build_dir() / 'support')
test_env.set('QP_TEST_STORED', meson.current_source_dir() / 'stored')
test_env.set('QP_TEST_SAMPLES', meson.current_source_dir() / 'samples')
test_env.set('QP_TEST_GO_REFERENCE', meson.current_source_dir() / 'plugins/go/ai/reference.txt')
test_env.set('QP_TEST_FOUND', meson.current_source_dir() / 'fuzz/found')
test_env.set('QP_TEST_DATA', meson.project_source_root() / '..' / 'shared' / 'data')
test_env.set('G_DEBUG', 'fatal-warnings')
test_env.set('G_SLICE', 'always-malloc')
test_env.set('LC_ALL', 'C.UTF-8')
test_env.set('ASAN_OPTIONS', 'quarantine_size_mb=32') # more is mostly page faults
test_env.set('UBSAN_OPTIONS', 'halt_on_error=1:print_stacktrace=1')
test_env.set('LSAN_OPTIONS', 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'support/lsan.supp')
test_env.set('TSAN_OPTIONS', 'halt_on_error=1:report_mutex_bugs=0:suppressions=' + meson.current_source_dir() / 'support/tsan.supp')
test_needs = [plugins, plugin_programs, example, odd_plugins, puppet, cli, catalogues]

# A test's own code takes longer to optimise than to run.
unoptimised = '-O0'

# Each folder names its `tests`. One may have more `sources`, other `uses`, and be `threaded`.
threaded_programs = [plugins, plugin_programs, example, puppet, cli]
foreach folder : [
  'api',
  'cli',
  'cli/lan',
  'core/base',
  'core/document',
  'core/export',
  'core/formats',
  'core/game',
  'core/learn',
  'core/library',
  'core/match',
  'core/present',
  'core/progress',
  'core/record',
  'core/render',
  'core/repertoire',
  'core/settings',
  'core/study',
  'engine',
  'fuzz',
  'net/discovery',
  'net/referee',
  'net/session',
  'net/transport',
  'plugins',
  'plugins/go',
  'plugins/go/ai',
  'plugins/gomoku',
  'plugins/xiangqi',
]
  subdir(folder)
  foreach name, about : tests
    threaded = about.get('threaded', false)
    program = executable(
      name,
      folder / name + '.c',
      about.get('sources', []),
      dependencies: [support, json, about.get('uses', [])],
      c_args: unoptimised,
    )
    threaded_programs += threaded ? [program] : []
    test(
      name,
      program,
      env: test_env,
      depends: test_needs,
      protocol: 'tap',
      suite: threaded ? 'threaded' : 'plain',
      timeout: 240,
    )
  endforeach
endforeach

# Tests that cannot be built here, and what each lacks.
not_built = {}

if sdl.found()
  test(
    'test-speaker',
    executable(
      'test-speaker',
      'ui/kit/test-speaker.c',
      '../app/ui/kit/qp-sounds.c',
      include_directories: '../app/ui/kit',
      dependencies: [core, sound],
    ),
    env: test_env,
    protocol: 'tap',
    suite: 'plain',
    timeout: 120,
  )
else
  not_built += {'test-speaker': 'SDL 2'}
endif

if get_option('b_sanitize') == 'none' and not is_windows
  test(
    'test-installed',
    find_program('example/test-installed'),
    args: meson.project_build_root(),
    protocol: 'tap',
    suite: 'plain',
    timeout: 120,
  )
  test('test-dev', find_program('packages/test-dev'), protocol: 'tap', suite: 'plain', timeout: 240)
  test(
    'test-translations',
    find_program('data/test-translations'),
    args: cli,
    depends: test_needs,
    protocol: 'tap',
    suite: 'plain',
  )
  test(
    'test-namespaces',
    find_program('net/test-namespaces'),
    env: test_env,
    depends: test_needs,
    protocol: 'tap',
    suite: 'plain',
    priority: 2,
    timeout: 240,
  )
endif

subdir('ui')
subdir('bench')

if not window_tests
  not_built += {'test-window': 'Linux, and the headers of GTK, X11 and AT-SPI'}
endif
foreach name, needs : not_built
  test(name, find_program('not-built'), args: [name, needs], protocol: 'tap', suite: 'plain')
endforeach
