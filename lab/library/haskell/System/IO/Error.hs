-- | Making, classifying and catching errors of input and output.
module System.IO.Error
  ( IOError, IOErrorType, userError, mkIOError, annotateIOError, ioError, catchIOError, tryIOError, modifyIOError,
    ioeGetErrorType, ioeGetErrorString, ioeGetLocation, ioeGetHandle, ioeGetFileName,
    ioeSetErrorType, ioeSetErrorString, ioeSetLocation, ioeSetHandle, ioeSetFileName,
    alreadyExistsErrorType, isAlreadyExistsErrorType, isAlreadyExistsError,
    doesNotExistErrorType, isDoesNotExistErrorType, isDoesNotExistError,
    alreadyInUseErrorType, isAlreadyInUseErrorType, isAlreadyInUseError,
    fullErrorType, isFullErrorType, isFullError,
    eofErrorType, isEOFErrorType, isEOFError,
    illegalOperationErrorType, isIllegalOperationErrorType, isIllegalOperation,
    permissionErrorType, isPermissionErrorType, isPermissionError,
    resourceVanishedErrorType, isResourceVanishedErrorType, isResourceVanishedError,
    userErrorType, isUserErrorType, isUserError
  )
where

import Control.Applicative ((<|>))
import Control.Exception
import Lab.Handle (Handle)
import Lab.IOError

mkIOError :: IOErrorType -> String -> Maybe Handle -> Maybe FilePath -> IOError
mkIOError errorType location owner path = IOError owner errorType location "" path

annotateIOError :: IOError -> String -> Maybe Handle -> Maybe FilePath -> IOError
annotateIOError e location owner path =
  e {ioe_location = location, ioe_handle = owner <|> ioe_handle e, ioe_filename = path <|> ioe_filename e}

{-# BRANCH catchIOError #-}
catchIOError :: IO a -> (IOError -> IO a) -> IO a
catchIOError action handler = catch action handler

{-# BRANCH tryIOError #-}
tryIOError :: IO a -> IO (Either IOError a)
tryIOError action = try action

{-# BRANCH modifyIOError #-}
modifyIOError :: (IOError -> IOError) -> IO a -> IO a
modifyIOError change action = catch action (ioError . change)

ioeGetErrorType :: IOError -> IOErrorType
ioeGetErrorType = ioe_type

ioeGetErrorString, ioeGetLocation :: IOError -> String
ioeGetErrorString e = if isUserError e then ioe_description e else show (ioe_type e)
ioeGetLocation = ioe_location

ioeGetHandle :: IOError -> Maybe Handle
ioeGetHandle = ioe_handle

ioeGetFileName :: IOError -> Maybe FilePath
ioeGetFileName = ioe_filename

ioeSetErrorType :: IOError -> IOErrorType -> IOError
ioeSetErrorType e errorType = e {ioe_type = errorType}

ioeSetErrorString, ioeSetLocation, ioeSetFileName :: IOError -> String -> IOError
ioeSetErrorString e description = e {ioe_description = description}
ioeSetLocation e location = e {ioe_location = location}
ioeSetFileName e path = e {ioe_filename = Just path}

ioeSetHandle :: IOError -> Handle -> IOError
ioeSetHandle e owner = e {ioe_handle = Just owner}

alreadyExistsErrorType, doesNotExistErrorType, alreadyInUseErrorType, fullErrorType,
  eofErrorType, illegalOperationErrorType, permissionErrorType, resourceVanishedErrorType :: IOErrorType
alreadyExistsErrorType = IOErrorType "already exists"
doesNotExistErrorType = IOErrorType "does not exist"
alreadyInUseErrorType = IOErrorType "resource busy"
fullErrorType = IOErrorType "resource exhausted"
eofErrorType = IOErrorType "end of file"
illegalOperationErrorType = IOErrorType "illegal operation"
permissionErrorType = IOErrorType "permission denied"
resourceVanishedErrorType = IOErrorType "resource vanished"

isAlreadyExistsErrorType, isDoesNotExistErrorType, isAlreadyInUseErrorType, isFullErrorType,
  isEOFErrorType, isIllegalOperationErrorType, isPermissionErrorType, isResourceVanishedErrorType, isUserErrorType :: IOErrorType -> Bool
isAlreadyExistsErrorType = (== alreadyExistsErrorType)
isDoesNotExistErrorType = (== doesNotExistErrorType)
isAlreadyInUseErrorType = (== alreadyInUseErrorType)
isFullErrorType = (== fullErrorType)
isEOFErrorType = (== eofErrorType)
isIllegalOperationErrorType = (== illegalOperationErrorType)
isPermissionErrorType = (== permissionErrorType)
isResourceVanishedErrorType = (== resourceVanishedErrorType)
isUserErrorType = (== userErrorType)

isAlreadyExistsError, isDoesNotExistError, isAlreadyInUseError, isFullError,
  isEOFError, isIllegalOperation, isPermissionError, isResourceVanishedError, isUserError :: IOError -> Bool
isAlreadyExistsError = isAlreadyExistsErrorType . ioe_type
isDoesNotExistError = isDoesNotExistErrorType . ioe_type
isAlreadyInUseError = isAlreadyInUseErrorType . ioe_type
isFullError = isFullErrorType . ioe_type
isEOFError = isEOFErrorType . ioe_type
isIllegalOperation = isIllegalOperationErrorType . ioe_type
isPermissionError = isPermissionErrorType . ioe_type
isResourceVanishedError = isResourceVanishedErrorType . ioe_type
isUserError = isUserErrorType . ioe_type
