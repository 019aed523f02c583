resources = gnome.compile_resources('qp-resources', 'qipan.gresource.xml', c_name: 'qp')
