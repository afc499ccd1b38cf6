{-# LANGUAGE NoImplicitPrelude #-}

-- | Errors of input and output, as values.
module Lab.IOError where

import Lab.Base
import Lab.Derived ()
import Lab.Eq
import Lab.Handle
import Lab.IO
import Lab.Monad
import Lab.Prim
import Lab.Show

data IOException = IOError
  { ioe_handle :: Maybe Handle,
    ioe_type :: IOErrorType,
    ioe_location :: String,
    ioe_description :: String,
    ioe_filename :: Maybe FilePath
  }

type IOError = IOException

-- | The text that it is shown as, which is also how the runtime names it.
newtype IOErrorType = IOErrorType String

instance Eq IOErrorType where
  IOErrorType a == IOErrorType b = a == b

instance Ord IOErrorType where
  compare (IOErrorType a) (IOErrorType b) = compare a b

instance Show IOErrorType where
  show (IOErrorType name) = name

instance Eq IOException where
  IOError h t l d f == IOError h' t' l' d' f' = h == h' && t == t' && l == l' && d == d' && f == f'

instance Show IOException where
  show (IOError handle errorType location description path) =
    maybe (maybe "" (\h -> show h ++ ": ") handle) (++ ": ") path
      ++ surround "" location ": "
      ++ show errorType
      ++ surround " (" description ")"
    where
      surround :: String -> String -> String -> String
      surround _ [] _ = []
      surround before text after = before ++ text ++ after

userErrorType :: IOErrorType
userErrorType = IOErrorType "user error"

userError :: String -> IOError
userError description = IOError Nothing userErrorType "" description Nothing

{-# NOINLINE ioError #-}
ioError :: IOError -> IO a
ioError e = effect (\_ -> primUnwind 'i' e) >> abort (show e)
