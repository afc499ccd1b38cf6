-- Literate modules, with bird tracks and with code environments.
module Main where

import Years (report)

main :: IO ()
main = report
