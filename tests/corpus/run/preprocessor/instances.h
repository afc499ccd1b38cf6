/* An instance for each type. */
#define NAMED(T) instance Named T where { \
  name _ = "T" }

included :: Num a => a
included = 1
