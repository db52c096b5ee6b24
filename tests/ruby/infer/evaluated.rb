class Server
  %i[host user].each do |name|
    class_eval <<~RUBY, __FILE__, __LINE__ + 1
      def #{name}_key = #{name.inspect}
      def #{name}_rule(width) = "-" * width
    RUBY
  end
  class_eval "def port = 80" #=> def port: () -> Integer

  def key = user_key #=> def key: () -> :user #=> def host_key: () -> :host
end
Server.new.host_rule(2) #=> def host_rule: (Integer width) -> String

class Template
  # The string defines it again, so it does return.
  def render(source) = instance_eval(source) && render(source) #=> def render: (String source) -> untyped
end
Template.new.render("a")
