subdir('example')
subdir('support')
subdir('fuzz')

test_env = environment()
test_env.set('QIPAN_PLUGIN_PATH', meson.project_build_root() / 'plugins', example_dir, separator: is_windows ? ';' : ':')
test_env.set('QP_TEST_CLI', cli.full_path())
test_env.set('QP_TEST_PBRAIN', pbrain.full_path())
test_env.set('QP_TEST_PUPPET', puppet.full_path())
test_env.set('QP_TEST_ODD_PLUGINS', meson.current_build_dir() / 'support')
test_env.set('QP_TEST_STORED', meson.current_source_dir() / 'stored')
test_env.set('QP_TEST_SAMPLES', meson.current_source_dir() / 'samples')
test_env.set('QP_TEST_GO_REFERENCE', meson.current_source_dir() / 'plugins/go-reference.txt')
test_env.set('QP_TEST_FOUND', meson.current_source_dir() / 'fuzz/found')
test_env.set('QP_TEST_DATA', meson.project_source_root() / '..' / 'shared' / 'data')
test_env.set('G_DEBUG', 'fatal-warnings')
test_env.set('G_SLICE', 'always-malloc')
test_env.set('LC_ALL', 'C.UTF-8')
test_env.set('UBSAN_OPTIONS', 'halt_on_error=1:print_stacktrace=1')
test_env.set('LSAN_OPTIONS', 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'support/lsan.supp')
test_env.set('TSAN_OPTIONS', 'halt_on_error=1:report_mutex_bugs=0:suppressions=' + meson.current_source_dir() / 'support/tsan.supp')
test_needs = [plugins, plugin_programs, example, odd_plugins, puppet, cli, catalogues]

# A test's source, and whether it starts threads.
tests = {
  'api/test-cpu': false,
  'api/test-deepen': false,
  'api/test-grid': false,
  'api/test-options': false,
  'cli/test-cli': false,
  'cli/test-cli-engine': true,
  'cli/test-cli-lan': false,
  'core/test-clock': true,
  'core/test-document': true,
  'core/test-edit': false,
  'core/test-export': true,
  'core/test-file': false,
  'core/test-match': true,
  'core/test-narration': false,
  'core/test-painter': false,
  'core/test-properties': false,
  'core/test-puzzles': false,
  'core/test-record': false,
  'core/test-registry': false,
  'core/test-review': true,
  'core/test-settings': true,
  'core/test-sgf': false,
  'core/test-stage': false,
  'core/test-synth': false,
  'engine/test-child': true,
  'engine/test-outsider': true,
  'engine/test-tally': false,
  'fuzz/test-found': false,
  'net/test-door': false,
  'net/test-guards': false,
  'net/test-lan': true,
  'net/test-lossy': false,
  'net/test-referee': false,
  'plugins/test-engines': true,
  'plugins/test-formats': false,
  'plugins/test-go': false,
  'plugins/test-go-engine': false,
  'plugins/test-gomoku': false,
  'plugins/test-gomoku-engine': false,
  'plugins/test-gomoku-play': true,
  'plugins/test-real-data': false,
  'plugins/test-xiangqi': false,
  'plugins/test-xiangqi-engine': false,
}

test_extras = {'test-found': fuzz_check, 'test-lossy': files('net/relay.c')}

test_dependencies = {'test-go-engine': go_engine,'test-gomoku-engine': gomoku_engine, 'test-xiangqi-engine': xiangqi_engine}

threaded_programs = [plugins, plugin_programs, example, puppet, cli]
foreach source, threaded : tests
  name = fs.name(source)
  program = executable(name, source + '.c', test_extras.get(name, []), dependencies: [support, json, test_dependencies.get(name, [])])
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

if get_option('b_sanitize') == 'none' and not is_windows
  test(
    'test-installed',
    find_program('example/test-installed'),
    args: meson.project_build_root(),
    protocol: 'tap',
    suite: 'plain',
    timeout: 120,
  )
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

x11 = dependency('x11', required: false)
atspi = dependency('atspi-2', required: false, include_type: 'system')
window_tests = gtk.found() and x11.found() and atspi.found() and host_machine.system() == 'linux'

if window_tests
  test_env.set('QP_TEST_WINDOW', window.full_path())
  driver = declare_dependency(
    link_with: static_library('qipan-driver', 'ui/driver.c', dependencies: [net, engine, gtk, x11], include_directories: ['support', '../app/ui']),
    include_directories: 'ui',
    dependencies: [support, ui, x11],
  )
  drivers = {}
  foreach name : ['crash', 'window-chooser', 'window-edit', 'window-files', 'window-lan', 'window-play', 'window-scheme', 'window-study']
    drivers += {name: executable('test-' + name, 'ui/test-' + name + '.c', dependencies: driver)}
  endforeach

  drivers += {
    'accessibility': executable(
      'test-accessibility',
      'ui/test-accessibility.c',
      dependencies: [driver, atspi],
    ),
  }

  foreach name, command : {
    # libatspi keeps what it has seen, and the program under test is killed.
    'test-accessibility': ['env', 'ASAN_OPTIONS=detect_leaks=0', drivers['accessibility']],
    'test-crash': [drivers['crash']],
    'test-window-edit': [drivers['window-edit']],
    'test-window-files': [drivers['window-files']],
    'test-window-lan': [drivers['window-lan']],
    'test-window-play': [drivers['window-play']],
    'test-window-scheme': [drivers['window-scheme']],
    'test-window-study': [drivers['window-study']],
    'test-window-scaled': ['env', 'GDK_SCALE=2', drivers['window-play'], '-p', '/window/pointer'],
    # The file chooser leaks inside GTK and libcloudproviders.
    'test-window-chooser': ['env', 'ASAN_OPTIONS=detect_leaks=0', drivers['window-chooser']],
  }
    test(
      name,
      find_program('with-display'),
      args: command,
      env: test_env,
      depends: [test_needs, window],
      protocol: 'tap',
      suite: 'window',
      priority: 1,
      timeout: 400,
    )
  endforeach
endif

subdir('bench')
