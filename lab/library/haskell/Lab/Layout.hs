-- | Chooses the line breaks for "Text.PrettyPrint", looking at most one line ahead.
module Lab.Layout (Layout (..), Token (..), layOut) where

-- | Each indentation counts from the column where the layout starts.
data Layout
  = Text !Int String
  | Beside Layout Layout
  | -- | Whether the lower part may continue the last line of the upper one.
    Above Bool Layout Int Layout
  | -- | All on one line with a gap of this width, or else each above the next.
    Separate Int Layout [(Int, Layout)]
  | -- | As many on each line as fit.
    Fill Int Layout [(Int, Layout)]

data Token = Chunk !Int String | Newline !Int | Failure

-- | What follows a layout. It is given the indentation of the current line, the column, and the line number.
type Continuation = Int -> Int -> Int -> [Token]

layOut :: Int -> Int -> Int -> Layout -> [Token]
layOut pageWidth ribbonWidth firstIndent whole = place False whole (\_ _ _ -> []) firstIndent firstIndent 0
  where
    -- With isFlat, a line break is a failure.
    place :: Bool -> Layout -> Continuation -> Continuation
    place isFlat layout next !indent !origin !line = start indent origin line
      where
        start = case layout of
          Text width content -> emit width content next
          Beside left right -> place isFlat left (place isFlat right next)
          Above mayOverlap upper offset lower -> place isFlat upper (moveTo mayOverlap offset (place isFlat lower next))
          Separate gap first others ->
            let horizontal = foldr (\(_, item) rest -> skip gap (place True item rest)) next others
                vertical = foldr (\(offset, item) rest -> moveTo True offset (place False item rest)) next others
             in place isFlat first (chooseOnLine line horizontal vertical)
          Fill gap first others -> place isFlat first (fill gap others line)
        fill _ [] _ = next
        fill gap ((offset, item) : others) previousLine =
          let placeItem flat indent' column line' = place flat item (fill gap others line') indent' column line'
           in chooseOnLine previousLine (skip gap (placeItem True)) (moveTo True offset (placeItem False))
        -- The horizontal form needs the previous item to have ended on the line where it began.
        chooseOnLine :: Int -> Continuation -> Continuation -> Continuation
        chooseOnLine previousLine horizontal vertical indent' column line'
          | isFlat || line' == previousLine && fits (min pageWidth (indent' + ribbonWidth) - column) attempt = attempt
          | otherwise = vertical indent' column line'
          where
            attempt = horizontal indent' column line'
        moveTo :: Bool -> Int -> Continuation -> Continuation
        moveTo mayOverlap offset rest indent' column line'
          | mayOverlap && column < target = skip (target - column) rest indent' column line'
          | isFlat = [Failure]
          | otherwise = Newline target : rest target target (line' + 1)
          where
            target = origin + offset

emit :: Int -> String -> Continuation -> Continuation
emit width content next indent !column line = Chunk width content : next indent (column + width) line

skip :: Int -> Continuation -> Continuation
skip width next = emit width (replicate width ' ') next

-- | Whether the rest of the current line takes at most @room@ columns.
fits :: Int -> [Token] -> Bool
fits room tokens = room >= 0 && case tokens of
  Chunk width _ : rest -> fits (room - width) rest
  Failure : _ -> False
  _ -> True
