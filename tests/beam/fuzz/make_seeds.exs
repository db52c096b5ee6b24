# Rewrites seeds/ from the sources in tests/lowering. It needs OTP 29: elixir make_seeds.exs

File.cd!(Path.join(__DIR__, "../../lowering"))
seeds = Path.join(__DIR__, "seeds")
[{_, elixir}] = Code.compile_string(File.read!("elixir.ex"), "/elixir.ex")

erlang =
  for name <- [:erlang_forms, :erlang_recent] do
    {:ok, ^name, beam} = :compile.file(name, [:binary, :debug_info, :deterministic])
    {name, beam}
  end

for {name, beam} <- [{:elixir, elixir} | erlang] do
  {:ok, {_, [{_, debug_info}]}} = :beam_lib.chunks(beam, [~c"Dbgi"])

  File.write!(
    Path.join(seeds, "#{name}.term"),
    :erlang.term_to_binary(:erlang.binary_to_term(debug_info))
  )
end

File.write!(Path.join(seeds, "plain.beam"), erlang[:erlang_recent])
File.write!(Path.join(seeds, "gzipped.beam"), :zlib.gzip(erlang[:erlang_recent]))
