tests = {
  'test-narration': {},
}
