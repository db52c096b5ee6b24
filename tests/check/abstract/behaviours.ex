defmodule Abstract.Counter do
  # $ abstract count() <: integer() or list()
  @type count :: term()
  @callback zero() :: count()
  @callback next(count()) :: count()
  @callback read(count()) :: integer()
  @callback label(:short | :long) :: String.t()
  @optional_callbacks label: 1

  defmacro __using__(_) do
    quote do
      @behaviour Abstract.Counter
      def zero, do: 0
      defoverridable zero: 0
    end
  end
end

defmodule Abstract.Plainly do
  use Abstract.Counter
  # $ type count() = integer()
  def next(n), do: n + 1
  def read(n), do: n
  def label(:short), do: "n" # warning[missing-clause]: :long
end

defmodule Abstract.Unary do
  use Abstract.Counter
  # $ type count() = [:mark]
  def zero, do: []
  def next(marks), do: [:mark | marks]
  def read(marks), do: marks # warning[bad-return]
end

defmodule Abstract.Unfinished do # warning[missing-callback]: read/1
  @behaviour Abstract.Counter
  # $ type count() = atom() # error[bad-signature]: must lie within
  def zero, do: :zero
  def next(_), do: :more
end

defmodule Abstract.Behaviours do
  # $ module(Abstract.Counter) -> integer()
  def two(counter), do: counter.zero() |> counter.next() |> counter.next() |> counter.read()

  # $ module(Abstract.Counter) -> integer()
  def forged(counter), do: counter.read(0) # error[bad-argument]

  # $ module(Abstract.Counter) -> integer() or list()
  def bounded(counter), do: counter.zero()

  # $ module(Abstract.Counter) -> integer()
  def opened(counter), do: counter.zero() # error[bad-return]

  # $ module(Abstract.Counter) -> term()
  def no_callback(counter), do: counter.previous(1) # error[undefined-function]

  # $ module(Abstract.Counter, count: integer()) -> integer()
  def pinned(counter), do: counter.next(41) + 1

  def pin_holds, do: pinned(Abstract.Plainly)
  def pin_fails, do: pinned(Abstract.Unary) # error[bad-argument]

  # $ module(Abstract.Counter) -> integer()
  def passed_on(counter), do: two(counter)

  # $ module(Abstract.Counter) -> integer()
  def passed_on_unpinned(counter), do: pinned(counter) # error[bad-argument]

  # $ [module(Abstract.Counter)] -> [integer()]
  def each(counters), do: Enum.map(counters, fn counter -> counter.read(counter.zero()) end)

  # $ [module(Abstract.Counter)] -> [integer()]
  def each_forged(counters), do: Enum.map(counters, fn counter -> counter.read(0) end) # error[bad-argument]
end

defmodule Abstract.Step do
  @type options :: term()
  @callback init(keyword()) :: options()
  @callback call(binary(), options()) :: binary()
end

defmodule Abstract.Padding do
  @behaviour Abstract.Step
  def init(given), do: %{width: Keyword.get(given, :width, 8)}
  def call(text, options), do: String.pad_leading(text, options.widht) # error[missing-key]: did you mean :width
end

defmodule Abstract.Measured do
  # $ abstract t()
  @type t :: term()
  @callback size(t()) :: integer()
end

defmodule Abstract.Label do
  @behaviour Abstract.Measured
  # $ type t() = binary() or nil
  def size(text) when is_binary(text), do: byte_size(text) # warning[missing-clause]: nil
end
