# Under a sanitizer, optimising the window would cost the build more than it saved the tests.
ui_args = get_option('b_sanitize') != 'none' ? ['-O0'] : []

# Each folder lists its `sources` and what it `uses`. It sees no other headers.
foreach folder : [
  'kit',
  'board',
  'forms',
  'lan',
  'study',
  'learn',
  'library',
  'repertoire',
  'page',
  'window',
  'controllers',
  'application',
]
  subdir(folder)
  part = declare_dependency(
    link_with: static_library('qipan-ui-' + folder, sources, c_pch: 'pch/ui-pch.h', c_args: ui_args, dependencies: uses),
    include_directories: folder,
    dependencies: uses,
  )
  set_variable('ui_' + folder, part)
endforeach

# Nothing calls the resources, so they are linked whole.
ui_resources = declare_dependency(link_whole: static_library('qipan-ui-resources', resources, dependencies: gio))
ui = declare_dependency(dependencies: [ui_application, ui_resources])
