%% The marks are as in elixir.ex.
-module(erlang_forms).
-compile([export_all, nowarn_export_all]).
-import(lists, [reverse/1]).

-record(pair, {left = 0 :: integer(), right}).

calls(M) -> {reverse(M), length(M), calls(M), M:f(), M ! -1, fun calls/1}.
%=> (tuple (lists.reverse M#0) (erlang.length M#0) (calls M#0) (dynamic-call f M#0) (erlang.send M#0 -1) &erlang_forms.calls/1)
guards(X) when is_atom(X), X =/= a; X =:= 1 orelse X =:= 2 -> X.
%=> head X#0 when (and (erlang.is_atom X#0) (erlang.=/= X#0 :a)) when (one-of X#0 1 2)
strict(X) -> {is_atom(X) or (X > 1), X and is_list(X), is_atom(X) or (hd(X) > 1)}.
%=> (tuple (or (erlang.is_atom X#0) (erlang.> X#0 1)) (and X#0 (erlang.is_list X#0)) (erlang.or (erlang.is_atom X#0) (erlang.> (erlang.hd X#0) 1)))
patterns(X, "a" ++ X, 1 bsl 3, <<"b">>) -> X.
%=> head X#0 (cons 97 (pin X#0)) 8 "b"
branches(X) -> case X of {Y} -> ok; Y -> X end, Y.
%=> (block (case X#0 [clause (tuple Y#1) -> :ok] [clause Y#1 -> X#0]) Y#1)
shadows(X) -> fun Loop(X) -> X = Loop(X) end.
%=> (fn Loop#1 [clause X#2 -> (match (pin X#2) (apply Loop#1 X#2))])
conditions(X) -> if X -> 1; true -> 2 end.
%=> (case [clause when X#0 -> 1] [clause when :true -> 2])
maps(M) -> M#{a := 1, b => 2}.
%=> (maps.put :b 2 (update M#0 :a 1))
builds() -> #pair{right = #pair.left}.
%=> (tuple #pair{} :pair 0 2)
reads(#pair{right = R}) -> R#pair.left.
%=> (erlang.element 2 (match (tuple #pair{} :pair _ _) R#0))
updates(P) -> P#pair{left = 1}.
%=> (block (match (tuple #pair{} :pair _ _#1) P#0) (tuple #pair{} :pair 1 _#1))
tests(P) -> is_record(P, pair).
%=> (and (and (erlang.is_tuple P#0) (erlang.=:= (erlang.tuple_size P#0) 3)) (erlang.=:= (erlang.element 1 P#0) :pair))
filters(L) -> [X || X <- L, X > 0, tests(X)].
%=> (for (generator L#0 [clause X#1]) (generator~ (list~ :true) [clause~ _ when (erlang.> X#1 0)]) (tests X#1) X#1)
bytes(B) -> << <<X>> || <<X:4>> <= B >>.
%=> (erlang.list_to_binary (for (bit-generator B#0 [clause (binary (integer:4 X#1))]) (binary (integer:8 X#1))))
pieces(L) -> << X || X <- L >>.
%=> (erlang.list_to_bitstring (for (generator L#0 [clause X#1]) (binary (bits:n X#1))))
handles(F) -> try F() of V -> V catch error:R -> R after done end.
%=> (try (apply F#0) (handlers [clause :error R#2 _ -> R#2]) :done [clause V#1 -> V#1])
catches(F) -> catch F().
%=> (try (apply F#0) (handlers~ [clause~ _ _#1 _ -> _#1]))

-spec bounded(List, Extra) -> Elem when List :: [Elem], Elem :: term(), Extra :: term().
bounded([X | _], _) -> X.
%=> spec (list(Elem), term() -> Elem)
-spec with_record(#pair{}) -> #pair{right :: atom()}.
with_record(P) -> P.
%=> spec ({:pair, integer(), term()} -> {:pair, integer(), atom()})
-spec deep(Deep) -> [T] when Deep :: [{T} | Deep].
deep(_) -> [].
%=> variables 0
