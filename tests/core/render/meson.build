tests = {
  'test-painter': {},
  'test-scene-animator': {},
}
