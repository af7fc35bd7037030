-- A module that is first required in the middle of a match.
return { mark = { function() end } }
