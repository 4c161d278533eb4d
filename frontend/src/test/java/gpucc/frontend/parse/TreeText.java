package gpucc.frontend.parse;

import gpucc.frontend.ast.Body;
import gpucc.frontend.ast.BuiltinType;
import gpucc.frontend.ast.Decl;
import gpucc.frontend.ast.Expr;
import gpucc.frontend.ast.Name;
import gpucc.frontend.ast.Qualifiers;
import gpucc.frontend.ast.Specifiers;
import gpucc.frontend.ast.Stmt;
import gpucc.frontend.ast.TypeExpr;
import gpucc.frontend.source.Span;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Prints syntax trees briefly: a record's name and its components that say something. */
final class TreeText {
  private TreeText() {}

  static String of(Object node) {
    return switch (node) {
      case null -> "";
      case Span _ -> "";
      case Name name ->
          (name.global() ? "::" : "")
              + name.qualifiers().stream()
                  .map(part -> of(part) + "::")
                  .collect(Collectors.joining())
              + of(name.last());
      case Name.Identifier id ->
          id.arguments() == null ? id.text() : id.text() + "<" + join(id.arguments(), ",") + ">";
      case Expr.Id id -> of(id.name());
      case Expr.Doubtful doubtful -> of(doubtful.reading());
      case Expr.IntegerLiteral literal when literal.type() == BuiltinType.INT ->
          "" + literal.value();
      case Expr.Binary binary ->
          "("
              + of(binary.left())
              + " "
              + binary.operator().symbol()
              + " "
              + of(binary.right())
              + ")";
      case TypeExpr.Builtin builtin -> builtin.type().name().toLowerCase(Locale.ROOT);
      case TypeExpr.Named named -> "@" + of(named.name());
      case Stmt.Expression statement -> of(statement.expression());
      case Stmt.Declaration statement -> of(statement.declarations());
      case Body body ->
          "{" + of(List.of(body.parse().initializers(), body.parse().block().statements())) + "}";
      case Specifiers specifiers -> of(List.of(specifiers.keywords(), specifiers.attributes()));
      case Qualifiers qualifiers ->
          (qualifiers.isConst() ? "const" : "") + (qualifiers.isRestrict() ? "restrict" : "");
      case Decl.Lazy lazy -> "Lazy(" + lazy.name() + ")";
      case Decl.Opaque opaque -> "Opaque(" + of(opaque.names()) + ")";
      case Collection<?> list -> join(list, " ");
      case Enum<?> constant
          when List.of("NONE", "ORDINARY", "BODY", "C_STYLE").contains(constant.name()) ->
          "";
      case Record record ->
          record.getClass().getSimpleName() + "(" + join(components(record), " ") + ")";
      default -> node.toString();
    };
  }

  private static String join(Collection<?> nodes, String separator) {
    return nodes.stream()
        .map(TreeText::of)
        .filter(text -> !text.isEmpty())
        .collect(Collectors.joining(separator));
  }

  private static List<Object> components(Record record) {
    List<Object> values = new ArrayList<>();
    for (RecordComponent component : record.getClass().getRecordComponents()) {
      try {
        Object value = component.getAccessor().invoke(record);
        if (value instanceof Boolean flag) values.add(flag ? component.getName() : "");
        else if (!Integer.valueOf(0).equals(value)) {
          values.add(value);
        }
      } catch (ReflectiveOperationException e) {
        throw new AssertionError(e);
      }
    }
    return values;
  }
}
