# What Phoenix applications call most, where the function has no spec.

# For the functions that `use Ecto.Repo` writes. A module stands for the query of its whole schema.
module Ecto.Repo
get/2 get_by/2: (m and atom(), term()) -> struct_named(m) or nil
get/2 get_by/2: (term(), term()) -> dynamic() or nil
get/3 get_by/3: (m and atom(), term(), list()) -> struct_named(m) or nil
get/3 get_by/3: (term(), term(), list()) -> dynamic() or nil
get!/2 get_by!/2: (m and atom(), term()) -> struct_named(m)
get!/2 get_by!/2: (term(), term()) -> dynamic()
get!/3 get_by!/3: (m and atom(), term(), list()) -> struct_named(m)
get!/3 get_by!/3: (term(), term(), list()) -> dynamic()
# A query that selects an aggregate always has a row.
one/1: (m and atom()) -> struct_named(m) or nil
one/1: (term()) -> dynamic()
one/2: (m and atom(), list()) -> struct_named(m) or nil
one/2: (term(), list()) -> dynamic()
all/1: (m and atom()) -> [struct_named(m)]
all/1: (term()) -> [dynamic()]
all/2: (m and atom(), list()) -> [struct_named(m)]
all/2: (term(), list()) -> [dynamic()]
exists?/1: (term()) -> boolean()
exists?/2: (term(), list()) -> boolean()
preload/2: (nil, term()) -> nil
preload/2: (list(), term()) -> dynamic(list())
preload/2: (map(), term()) -> dynamic(map())
preload/3: (nil, term(), list()) -> nil
preload/3: (list(), term(), list()) -> dynamic(list())
preload/3: (map(), term(), list()) -> dynamic(map())

type written() = {:ok, dynamic(struct())} or {:error, %Ecto.Changeset{}}
insert/1 delete/1: (struct()) -> written()
insert/2 delete/2: (struct(), list()) -> written()
update/1 insert_or_update/1: (%Ecto.Changeset{}) -> written()
update/2 insert_or_update/2: (%Ecto.Changeset{}, list()) -> written()
insert!/1 delete!/1: (struct()) -> dynamic(struct())
insert!/2 delete!/2: (struct(), list()) -> dynamic(struct())
update!/1 insert_or_update!/1: (%Ecto.Changeset{}) -> dynamic(struct())
update!/2 insert_or_update!/2: (%Ecto.Changeset{}, list()) -> dynamic(struct())
delete_all/1: (term()) -> {non_neg_integer(), dynamic(list() or nil)}
update_all/2 delete_all/2 insert_all/2: (term(), term()) -> {non_neg_integer(), dynamic(list() or nil)}
update_all/3 insert_all/3: (term(), term(), list()) -> {non_neg_integer(), dynamic(list() or nil)}
transaction/1: (%Ecto.Multi{}) -> {:ok, map()} or {:error, dynamic(), dynamic(), map()} or dynamic({:error, term()})
transaction/1: (function()) -> {:ok, dynamic()} or dynamic({:error, term()})

module Phoenix.Component
type socket() = %Phoenix.LiveView.Socket{}
type assigns() = %{..., __changed__: term()}
assign/2: (socket(), map() or list() or function()) -> socket()
assign/2: (map(), map() or list() or function()) -> dynamic(map())
assign/3: (socket(), atom(), term()) -> socket()
assign/3: (assigns(), term(), term()) -> dynamic(map())
assign_new/3 update/3: (socket(), atom(), function()) -> socket()
assign_new/3 update/3: (assigns(), term(), function()) -> dynamic(map())
