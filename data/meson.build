subdir('po')

windows_resources = {}
if is_windows
  subdir('windows')
else
  subdir('linux')
endif

if gtk.found()
  resources = gnome.compile_resources('qp-resources', 'qipan.gresource.xml', c_name: 'qp')
endif
