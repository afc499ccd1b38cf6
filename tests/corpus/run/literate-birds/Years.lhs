A literate module with bird tracks, which imports one written for LaTeX.

> module Years (report) where
>
> import Roman (fromRoman, toRoman)

Prose may hold anything: an open {- comment, a "quote, or the word where.

> report :: IO ()
> report = do
>   mapM_ (putStrLn . toRoman) years

A block goes on after prose.

>   print (all (\n -> fromRoman (toRoman n) == n) [1 .. 500])
>   where
>     years = [4, 1990, 2024]

< this line is prose too
