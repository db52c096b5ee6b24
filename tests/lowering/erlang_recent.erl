%% Syntax of OTP 26 to 29. With an older compiler the test is skipped.
-module(erlang_recent).
-compile([export_all, nowarn_export_all]).

-record #point{x = 0 :: integer(), y}.

steps(X) -> maybe {ok, Y} ?= X, Y else _ -> none end.
%=> (with (bind X#0 [clause (tuple :ok Y#1)]) Y#1 [clause _ -> :none])
inverts(M) -> #{V => K || K := V <- M}.
%=> (maps.from_list (for (generator (maps.to_list M#0) [clause (tuple K#1 V#2)]) (tuple V#2 K#1)))
zips(A, B) -> [{X, Y} || X <:- A && Y <- B].
%=> (for (generator A#0 [clause X#2]) (generator B#1 [clause Y#3]) (tuple X#2 Y#3))
builds() -> #point{y = 1}.
%=> (map :#record :point :y 1 :x 0)
reads(#_{x = X} = P) -> {X, P#point.y}.
%=> (tuple X#0 (erlang.map_get :y (match (map :#record :point) P#1)))
is_plain(X) when is_record(X) -> false; is_plain(X) -> is_map(X).
%=> (and (erlang.is_map X#0) (erlang.not (erlang.is_map_key :#record X#0)))
