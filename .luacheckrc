std = "lua54"
max_line_length = 100

-- Annotations are signatures without bodies, and an editor reads each from one line.
files["templates/annotations"] = {
  ignore = { "212", "241" }, -- An argument or a table that is never used.
  globals = { "os" },
  max_comment_line_length = false,
}
