{-# LANGUAGE CPP #-}

-- | After the optimiser: puts an HPC counter on each call of interest. The runtime writes the counters to
-- @$HPCTIXFILE@ at exit. @tables.rs@ documents the fields of the table that describes them.
--
-- Note [Methods outside their dictionary]
-- The optimiser moves method selection out of loops, and GHC 9.0's worker/wrapper passes a worker the
-- methods instead of the dictionary. A call of such a variable is still a method call, so the traversal
-- tracks the variables that hold methods. Any other call of a variable is counted separately, as unknown.
module Dictlab.Instrument (instrumentModule) where

import Data.IORef (IORef, modifyIORef', newIORef, readIORef, writeIORef)
import Data.List (isInfixOf, isPrefixOf)
import Data.Maybe (isJust)
import Dictlab.Common
import GHC.Plugins
import GHC.Utils.Encoding (zEncodeString)
#if __GLASGOW_HASKELL__ >= 902
import GHC.Types.Tickish (GenTickish (HpcTick))
#endif

-- | Registers a call site of the given kind and callee, and wraps the call in its counter.
type AddCounter = String -> Id -> CoreExpr -> IO CoreExpr

instrumentModule :: FilePath -> CgGuts -> IO CgGuts
instrumentModule directory guts = do
  counterCount <- newIORef 0
  sites <- newIORef []
  let instrumentTopLevel binder rhs =
        instrumentExpression (addCounter counterCount sites binder) (addUnpackedMethods binder rhs methods) rhs
  instrumented <- mapM (traverseBinding instrumentTopLevel) (cg_binds guts)
  siteCount <- readIORef counterCount
  rows <- readIORef sites
  writeTable (prefix ++ ".sites.json") $
    encodeObject [("bindings", encodeArray (map encodeBinding bindings)), ("sites", encodeArray (reverse rows))]
  writeFile (prefix ++ ".c") (generateCounters this siteCount)
  pure guts {cg_binds = instrumented, cg_foreign_files = [(LangC, prefix ++ ".c") | siteCount > 0] ++ cg_foreign_files guts}
  where
    this = cg_module guts
    prefix = directory ++ "/" ++ getModuleKey this
    bindings = flattenBinds (cg_binds guts)
    indices = mkVarEnv (zip (map fst bindings) [0 ..])
    encodeIndex = maybe (showString "null") encodeInt . lookupVarEnv indices
    methods = foldl addSelectedMethods emptyVarSet (cg_binds guts)
    encodeBinding (binder, rhs) =
      encodeObject
        [ ("name", encodeString (getOccString binder)),
          ("location", encodeLocation binder),
          ("is_polymorphic", encodeBool (isForAllTy (idType binder))),
          ("references", encodeArray (map encodeIndex (exprSomeFreeVarsList (`elemVarEnv` indices) rhs)))
        ]
    addCounter :: IORef Int -> IORef [Json] -> Id -> AddCounter
    addCounter counterCount sites binder kind callee call = do
      index <- readIORef counterCount
      writeIORef counterCount $! index + 1
      modifyIORef' sites (encodeSite binder kind callee :)
      pure (Tick (HpcTick this index) call)
    encodeSite binder kind callee =
      encodeObject
        [ ("kind", encodeString kind),
          ("binding", encodeIndex binder),
          ("callee", encodeString (getOccString callee)),
          ("callee_binding", encodeIndex callee),
          ("callee_module", encodeString (maybe "" getModuleName (nameModule_maybe (getName callee)))),
          ("callee_unit", encodeString (maybe "" getUnitName (nameModule_maybe (getName callee)))),
          ("callee_has_unfolding", encodeBool (isJust (maybeUnfoldingTemplate (realIdUnfolding callee))))
        ]

traverseBinding :: (Id -> CoreExpr -> IO CoreExpr) -> CoreBind -> IO CoreBind
traverseBinding visit (NonRec binder rhs) = NonRec binder <$> visit binder rhs
traverseBinding visit (Rec pairs) = Rec <$> mapM (\(binder, rhs) -> (,) binder <$> visit binder rhs) pairs

-- | @methods@ holds the variables that are bound to methods: see Note [Methods outside their dictionary].
instrumentExpression :: AddCounter -> VarSet -> CoreExpr -> IO CoreExpr
instrumentExpression addCounter = visit
  where
    visit methods expression = case expression of
      App {} -> do
        let (function, arguments) = collectArgs expression
        call <- mkApps <$> visit methods function <*> mapM (visit methods) arguments
        case getHeadVariable function of
          Just callee | Just kind <- classifyCall methods callee expression -> addCounter kind callee call
          _ -> pure call
      Lam binder body -> Lam binder <$> visit methods body
      Let binding body ->
        let extended = addSelectedMethods methods binding
         in Let <$> traverseBinding (\binder rhs -> visit (addUnpackedMethods binder rhs extended) rhs) binding <*> visit extended body
      Case scrutinee binder ty alternatives -> do
        let visitAlternative fields
              | isDictionary (idType binder) = visit (extendVarSetList methods fields)
              | isSelection methods scrutinee = visit (extendVarSet methods binder)
              | otherwise = visit methods
        visited <- visit methods scrutinee
        Case visited binder ty <$> mapM (traverseAlternative visitAlternative) alternatives
      Cast body coercion -> (`Cast` coercion) <$> visit methods body
      Tick tick body -> Tick tick <$> visit methods body
      _ -> pure expression

classifyCall :: VarSet -> Id -> CoreExpr -> Maybe String
classifyCall methods callee call
  | null values || length values < idArity callee || isJoinId callee || isDataConWorkId callee = Nothing
  | isMethodSelector callee = if isDictionary (exprType call) then Nothing else Just "method"
  | callee `elemVarSet` methods || isDictionary (idType callee) = Just "method"
  | any (isDictionary . exprType) values = Just "dictionary"
  | any (`isPrefixOf` getOccString callee) ["rationalToFloat", "rationalToDouble"] = Just "rational"
  | isLocalId callee && idArity callee == 0 = Just "unknown"
  | otherwise = Nothing
  where
    values = filter isValArg (snd (collectArgs call))

getHeadVariable :: CoreExpr -> Maybe Id
getHeadVariable (Var variable) = Just variable
getHeadVariable (Cast body _) = getHeadVariable body
getHeadVariable (Tick _ body) = getHeadVariable body
getHeadVariable _ = Nothing

isMethodSelector :: Id -> Bool
isMethodSelector = isJust . isClassOpId_maybe

-- | Whether an expression is a method that has been applied to nothing but types and dictionaries.
isSelection :: VarSet -> CoreExpr -> Bool
isSelection methods (Cast body _) = isSelection methods body
isSelection methods expression =
  any (\variable -> isMethodSelector variable || variable `elemVarSet` methods) (getHeadVariable function)
    && all (isDictionary . exprType) (filter isValArg arguments)
  where
    (function, arguments) = collectArgs expression

addSelectedMethods :: VarSet -> CoreBind -> VarSet
addSelectedMethods methods binding =
  extendVarSetList methods [binder | (binder, rhs) <- flattenBinds [binding], isSelection methods rhs]

-- | Worker/wrapper names each field that it unpacks @ww@. From GHC 9.4 it leaves dictionaries intact.
addUnpackedMethods :: Id -> CoreExpr -> VarSet -> VarSet
addUnpackedMethods binder rhs methods
  | unpacksDictionaries && "$w" `isInfixOf` getOccString binder && any isTyVar parameters =
      extendVarSetList methods (filter (isPrefixOf "ww" . getOccString) parameters)
  | otherwise = methods
  where
    parameters = fst (collectBinders rhs)

unpacksDictionaries :: Bool
unpacksDictionaries = __GLASGOW_HASKELL__ < (904 :: Int)

-- | Defines the array that GHC's code generator increments for an 'HpcTick', and registers it with the runtime.
generateCounters :: Module -> Int -> String
generateCounters this siteCount =
  unlines
    [ "#include \"Rts.h\"",
      "StgWord64 " ++ label ++ "[" ++ show siteCount ++ "];",
      "__attribute__((constructor)) static void register_counters(void) {",
      "  hs_hpc_module(" ++ show (getModuleKey this) ++ ", " ++ show siteCount ++ ", 0, " ++ label ++ ");",
      "}"
    ]
  where
    unitPrefix = if getUnitName this == "main" then "" else zEncodeString (getUnitName this) ++ "_"
    label = "_hpc_tickboxes_" ++ unitPrefix ++ zEncodeString (getModuleName this) ++ "_hpc"
