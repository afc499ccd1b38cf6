{-# LANGUAGE CPP #-}

-- | Before the optimiser: a module's definitions, the types at which they use each other, and the type
-- names in scope. @tables.rs@ documents the fields.
module Dictlab.Describe (describeModule) where

import Data.Foldable (toList)
import Data.List (isPrefixOf)
import Data.Maybe (fromMaybe, isNothing)
import Dictlab.Common
import GHC.Core.TyCo.Rep (Type (..))
import GHC.Plugins
import System.Directory (getCurrentDirectory)

-- | The encoding of each type variable in scope.
type TypeEnvironment = VarEnv Json

describeModule :: FilePath -> ModGuts -> IO ()
describeModule directory guts = do
  workingDirectory <- getCurrentDirectory
  writeTable (directory ++ "/" ++ getModuleKey this ++ ".source.json") $
    encodeObject
      [ ("name", encodeString (getModuleName this)),
        ("unit", encodeString (getUnitName this)),
        ("directory", encodeString workingDirectory),
        ("definitions", encodeArray (map (encodeDefinition this topLevel) bindings)),
        ("scope", encodeArray (concatMap encodeScopeEntries (globalRdrEnvElts (mg_rdr_env guts))))
      ]
  where
    this = mg_module guts
    bindings = flattenBinds (mg_binds guts)
    topLevel = mkVarSet (map fst bindings)

encodeDefinition :: Module -> VarSet -> (Id, CoreExpr) -> Json
encodeDefinition this topLevel (binder, rhs) =
  encodeObject
    [ ("key", encodeKey this binder),
      ("name", encodeString (getOccString binder)),
      ("location", encodeLocation binder),
      ("pragma", encodeString (getPragmaName binder)),
      ("variables", encodeArray (map (encodeString . getOccString) variables)),
      ("constraints", encodeArray (map encodeSchemePart constraints)),
      ("body", encodeSchemePart body),
      ("uses", encodeArray [encodeUse use | use@(callee, _) <- uses, isRelevant callee])
    ]
  where
    (variables, constraints, body) = splitScheme (idType binder)
    encodeSchemePart = encodeType (numberVariables variables)
    uses = collectUses (numberVariables (collectTypeParameters rhs)) rhs
    encodeUse (callee, types) =
      encodeObject [("key", encodeKey this callee), ("types", encodeArray (if takesDictionary callee then types else []))]
    isRelevant callee = case nameModule_maybe (getName callee) of
      Just home -> isNothing (isClassOpId_maybe callee) && not (isCompilerUnit (getUnitName home))
      Nothing -> callee `elemVarSet` topLevel
    isCompilerUnit unit = unit `elem` ["base", "ghc-prim", "ghc-internal", "ghc-bignum"] || "base-4" `isPrefixOf` unit

-- | Methods of different instances share an occurrence name, so an internal name also has its unique.
encodeKey :: Module -> Id -> Json
encodeKey this binder = encodeString $ case nameModule_maybe (getName binder) of
  Just home -> getModuleKey home ++ "." ++ getOccString binder
  Nothing -> getModuleKey this ++ "." ++ getOccString binder ++ "#" ++ show (getUnique binder)

getPragmaName :: Id -> String
getPragmaName binder
  | isInlinePragma pragma = "inline"
  | isInlinablePragma pragma = "inlinable"
  | isNeverActive (inlinePragmaActivation pragma) = "noinline"
  | otherwise = "none"
  where
    pragma = idInlinePragma binder

numberVariables :: [TyVar] -> TypeEnvironment
numberVariables variables =
  mkVarEnv [(variable, encodeObject [("variable", encodeInt index)]) | (variable, index) <- zip variables [0 ..]]

collectTypeParameters :: CoreExpr -> [TyVar]
collectTypeParameters expression = case expression of
  Lam binder body -> [binder | isTyVar binder] ++ collectTypeParameters body
  Let _ body -> collectTypeParameters body
  Cast body _ -> collectTypeParameters body
  Tick _ body -> collectTypeParameters body
  _ -> []

-- | Each variable that occurs, with its type arguments.
collectUses :: TypeEnvironment -> CoreExpr -> [(Id, [Json])]
collectUses environment expression = case collectArgs expression of
  (Var callee, arguments) ->
    (callee, [encodeType environment (expandTypeSynonyms ty) | Type ty <- arguments])
      : concatMap (collectUses environment) arguments
  (function, arguments) -> collectInside function ++ concatMap (collectUses environment) arguments
  where
    collectInside (Lam _ body) = collectUses environment body
    collectInside (Cast body _) = collectUses environment body
    collectInside (Tick _ body) = collectUses environment body
    collectInside (Case scrutinee _ _ alternatives) =
      collectUses environment scrutinee ++ concatMap (collectInAlternative . splitAlternative) alternatives
    collectInside (Let binding body) = bodyUses ++ concatMap collectInLocal (flattenBinds [binding])
      where
        bodyUses = collectUses environment body
        -- A local polymorphic function is analysed at the types of its first use.
        collectInLocal (binder, rhs) = case collectTypeParameters rhs of
          [] -> collectUses environment rhs
          parameters -> collectUses (extendVarEnvList environment (zip parameters (fromMaybe [] (lookup binder bodyUses)))) rhs
    collectInside _ = []
    collectInAlternative (binders, body) =
      collectUses (extendVarEnvList environment [(binder, encodeString "existential") | binder <- binders, isTyVar binder]) body

encodeType :: TypeEnvironment -> Type -> Json
encodeType environment = encode
  where
    encode ty = case ty of
      TyVarTy variable -> fromMaybe unknown (lookupVarEnv environment variable)
      AppTy function argument -> encodeNode "application" [encode function, encode argument]
      TyConApp constructor arguments ->
        encodeConstructor (encodeTypeName constructor) (filterOutInvisibleTypes constructor arguments)
      FunTy {ft_arg = argument, ft_res = result}
        | not (isPredTy argument) -> encodeNode "function" [encode argument, encode result]
      CastTy inner _ -> encode inner
      LitTy literal -> encodeConstructor (encodeSyntax (showSDocUnsafe (ppr literal))) []
      _ -> unknown
    unknown = encodeString "unknown"
    encodeNode tag children = encodeObject [(tag, encodeArray children)]
    encodeConstructor name arguments = encodeNode "constructor" [name, encodeArray (map encode arguments)]

-- | The names of list and tuple types differ between versions of GHC, but their syntax does not.
encodeTypeName :: TyCon -> Json
encodeTypeName constructor
  | constructor == listTyCon = encodeSyntax "[]"
  | isBoxedTupleTyCon constructor = encodeSyntax ("(" ++ replicate (tyConArity constructor - 1) ',' ++ ")")
  | otherwise = encodeName (getName constructor)

encodeSyntax :: String -> Json
encodeSyntax syntax = encodeObject [("module", encodeString ""), ("name", encodeString syntax)]

encodeName :: Name -> Json
encodeName name =
  encodeObject
    [("module", encodeString (maybe "" getModuleName (nameModule_maybe name))), ("name", encodeString (getOccString name))]

encodeScopeEntries :: GlobalRdrElt -> [Json]
encodeScopeEntries element =
  [ encodeObject
      [ ("type_name", encodeName (getElementName element)),
        ("qualifier", encodeString (maybe "" (moduleNameString . fst) (isQual_maybe spelling))),
        ("imported_from", encodeArray (map (encodeString . moduleNameString . importSpecModule) (toList (gre_imp element))))
      ]
    | isTcOcc (greOccName element),
      spelling <- greRdrNames element
  ]

getElementName :: GlobalRdrElt -> Name
#if __GLASGOW_HASKELL__ >= 902 && __GLASGOW_HASKELL__ < 908
getElementName = greMangledName
#else
getElementName = gre_name
#endif
