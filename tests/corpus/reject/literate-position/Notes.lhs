Some prose first.

> module Notes where

And some more,
on two lines.

> answer :: Int
> answer = "forty-two"
