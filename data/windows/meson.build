foreach program : ['qipan', 'qipan-cli']
  script = configure_file(
    input: 'qipan.rc.in',
    output: program + '.rc',
    configuration: {
      'PROGRAM': program,
      'VERSION': meson.project_version(),
      'NUMBERS': meson.project_version().replace('.', ','),
    },
  )
  windows_resources += {
    program: import('windows').compile_resources(
      script,
      include_directories: include_directories('.'),
      depend_files: ['qipan.ico', 'qipan.manifest'],
    ),
  }
endforeach
