-- An error in a literate module is placed by the lines of the file, prose included.
module Main where

import Notes

main :: IO ()
main = print answer
