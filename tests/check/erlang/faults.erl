-module(faults).
-export([area/1, wrong_area/0, name/1, lookup/2, label/1, half/1, joined/1, sized/1, optional/1, doubled/1,
         same/2, own_failure/1, left_to_crash/2, bare_failure/1, many_results/1, counted/1,
         aged/1, nameless/0, by_name/1]).

-record(user, {name :: binary(), age = 0 :: non_neg_integer()}).
-type status() :: packed | shipped | returned.

area({square, Side}) -> Side * Side;
area({disc, Radius}) -> 3.14 * Radius * Radius.

wrong_area() -> area({circle, 1}). % error[bad-argument]: {circle, 1}

-spec name(#user{}) -> integer().
name(User) -> User#user.name. % warning[bad-return]: binary()

lookup(Key, Map) ->
    case maps:find(Key, Map) of
        {ok, Value} -> Value;
        {error, _} -> none % warning[dead-clause]
    end.

-spec label(status()) -> string().
label(packed) -> "Packed"; % warning[missing-clause]: returned
label(shipped) -> "Shipped".

-spec half(integer()) -> integer().
half(N) -> N / 2. % warning[bad-return]: float()

joined(N) -> integer_to_binary(N) ++ "!". % error[bad-argument]

-spec sized(map() | list()) -> non_neg_integer().
sized(X) ->
    if is_map(X) -> map_size(X);
       true -> length(X)
    end.

optional(Flag) ->
    N = case Flag of true -> 1; false -> undefined end,
    N + 1. % warning[unhandled-value]: undefined

doubled(Text) -> [2 * N || N <- list_to_binary(Text)]. % error[bad-argument]

-spec same(integer() | undefined, integer()) -> integer().
same(N, N) -> N + N;
same(_, N) -> N.

positive(N) when N > 0 -> {ok, N};
positive(_) -> {error, too_small}.

own_failure(N) ->
    case positive(N) of % warning[missing-clause]: too_small
        {ok, 1} -> one;
        {ok, _} -> many
    end.

left_to_crash(Key, Path) ->
    case lists:keyfind(Key, 1, io:getopts(Path)) of
        {_, true} -> on;
        {_, _} -> off
    end.

bare_failure(Name) -> length(os:getenv(Name)). % warning[unhandled-value]: false

reply(1) -> ok;
reply(2) -> {value, 2};
reply(_) -> {error, unknown}.

many_results(N) -> element(2, reply(N)).

counted(Start) ->
    lists:map(fun Count(done) -> Start; Count(N) when is_integer(N) -> Count(done) end, [1, 2]).

aged(User) -> User#user{age = <<"old">>}. % warning[bad-field]: #user{} declares non_neg_integer()

nameless() -> #user{age = 1}.

by_name(Name) -> ets:match(users, #user{name = Name, age = '$1'}).
