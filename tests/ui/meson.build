x11 = dependency('x11', required: false)
atspi = dependency('atspi-2', required: false, include_type: 'system')
window_tests = gtk.found() and x11.found() and atspi.found() and host_machine.system() == 'linux'

if window_tests
  test_env.set('QP_TEST_WINDOW', window.full_path())
  driver = declare_dependency(
    link_with: static_library('qipan-driver', 'driver.c', dependencies: [ui_application, x11], include_directories: '../support'),
    include_directories: '.',
    dependencies: [support, ui, x11],
  )
  drivers = {}
  foreach path : [
    'application/test-crash',
    'controllers/test-controllers',
    'controllers/test-window-chooser',
    'controllers/test-window-edit',
    'controllers/test-window-files',
    'controllers/test-window-odds',
    'controllers/test-window-play',
    'controllers/test-window-repertoire',
    'kit/test-window-scheme',
    'lan/test-window-lan',
    'learn/test-window-learn',
    'library/test-window-library',
    'page/test-window-page',
    'progress/test-window-progress',
    'study/test-window-study',
    'window/test-document-slot',
  ]
    drivers += {fs.name(path).substring(5): executable(fs.name(path), path + '.c', dependencies: driver, c_args: unoptimised)}
  endforeach

  drivers += {
    'accessibility': executable(
      'test-accessibility',
      'application/test-accessibility.c',
      dependencies: [driver, atspi],
    ),
  }

  foreach name, command : {
    # libatspi keeps what it has seen, and the program under test is killed.
    'test-accessibility': ['env', 'ASAN_OPTIONS=detect_leaks=0', drivers['accessibility']],
    'test-controllers': [drivers['controllers']],
    'test-document-slot': [drivers['document-slot']],
    'test-crash': [drivers['crash']],
    'test-window-edit': [drivers['window-edit']],
    'test-window-files': [drivers['window-files']],
    'test-window-lan': [drivers['window-lan']],
    'test-window-learn': [drivers['window-learn']],
    'test-window-library': [drivers['window-library']],
    'test-window-page': [drivers['window-page']],
    'test-window-odds': [drivers['window-odds']],
    'test-window-play': [drivers['window-play']],
    'test-window-progress': [drivers['window-progress']],
    'test-window-repertoire': [drivers['window-repertoire']],
    'test-window-scheme': [drivers['window-scheme']],
    'test-window-study': [drivers['window-study']],
    'test-window-scaled': ['env', 'GDK_SCALE=2', drivers['window-play'], '-p', '/window/pointer'],
    # The file chooser leaks inside GTK and libcloudproviders.
    'test-window-chooser': ['env', 'ASAN_OPTIONS=detect_leaks=0', drivers['window-chooser']],
  }
    test(
      name,
      find_program('../with-display'),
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
