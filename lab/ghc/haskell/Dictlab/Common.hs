{-# LANGUAGE CPP #-}

-- | JSON output, and the queries on Core that both tables need.
module Dictlab.Common
  ( Json,
    encodeArray,
    encodeBool,
    encodeInt,
    encodeLocation,
    encodeObject,
    encodeString,
    getModuleKey,
    getModuleName,
    getUnitName,
    isDictionary,
    splitAlternative,
    splitScheme,
    takesDictionary,
    traverseAlternative,
    writeTable,
  )
where

import Data.List (intersperse)
import GHC.Core.Predicate
import GHC.Core.TyCo.Rep (Type (..))
import GHC.Plugins
import GHC.Utils.Encoding (zEncodeString)
import System.IO (IOMode (WriteMode), hPutStr, hSetEncoding, utf8, withFile)
import Text.Printf (printf)

type Json = ShowS

encodeString :: String -> Json
encodeString string = showChar '"' . showString (concatMap escape string) . showChar '"'
  where
    escape character
      | character < ' ' || character `elem` "\"\\" = printf "\\u%04x" (fromEnum character)
      | otherwise = [character]

encodeInt :: Int -> Json
encodeInt = shows

encodeBool :: Bool -> Json
encodeBool value = showString (if value then "true" else "false")

encodeArray :: [Json] -> Json
encodeArray items = showChar '[' . joinItems items . showChar ']'

encodeObject :: [(String, Json)] -> Json
encodeObject fields = showChar '{' . joinItems (map encodeField fields) . showChar '}'
  where
    encodeField (key, value) = encodeString key . showChar ':' . value

joinItems :: [Json] -> Json
joinItems = foldr (.) id . intersperse (showChar ',')

encodeLocation :: Id -> Json
encodeLocation binder = case srcSpanStart (getSrcSpan binder) of
  RealSrcLoc start _ ->
    encodeObject [("file", encodeString (unpackFS (srcLocFile start))), ("line", encodeInt (srcLocLine start))]
  _ -> showString "null"

writeTable :: FilePath -> Json -> IO ()
writeTable path table = withFile path WriteMode $ \handle -> hSetEncoding handle utf8 >> hPutStr handle (table "")

getUnitName :: Module -> String
getUnitName = unitString . moduleUnit

getModuleName :: Module -> String
getModuleName = moduleNameString . moduleName

-- | Unique within a build, and valid as a file name and in a C string.
getModuleKey :: Module -> String
getModuleKey this = zEncodeString (getUnitName this ++ ":" ++ getModuleName this)

-- | Call stacks and equalities are classes to GHC, but have no methods to dispatch.
isDictionary :: Type -> Bool
isDictionary ty = case getClassPredTys_maybe ty of
  Just (cls, _) -> not (isIPClass cls) && getOccString cls `notElem` ["~", "~~", "Coercible"]
  Nothing -> False

-- | The quantified variables, the class constraints and the rest of a type.
splitScheme :: Type -> ([TyVar], [Type], Type)
splitScheme (ForAllTy (Bndr variable _) ty) = (variable : variables, constraints, body)
  where
    (variables, constraints, body) = splitScheme ty
splitScheme FunTy {ft_arg = argument, ft_res = result}
  | isPredTy argument = (variables, [argument | isDictionary argument] ++ constraints, body)
  where
    (variables, constraints, body) = splitScheme result
splitScheme ty = ([], [], ty)

takesDictionary :: Id -> Bool
takesDictionary binder = not (null constraints)
  where
    (_, constraints, _) = splitScheme (idType binder)

splitAlternative :: CoreAlt -> ([Var], CoreExpr)
traverseAlternative :: Functor f => ([Var] -> CoreExpr -> f CoreExpr) -> CoreAlt -> f CoreAlt
#if __GLASGOW_HASKELL__ >= 902
splitAlternative (Alt _ binders body) = (binders, body)
traverseAlternative visit (Alt constructor binders body) = Alt constructor binders <$> visit binders body
#else
splitAlternative (_, binders, body) = (binders, body)
traverseAlternative visit (constructor, binders, body) = (,,) constructor binders <$> visit binders body
#endif
