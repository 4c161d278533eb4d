package gpucc.frontend.parse;

import gpucc.frontend.ast.Attribute;
import gpucc.frontend.ast.Decl;
import gpucc.frontend.ast.Name;
import gpucc.frontend.ast.Specifier;
import gpucc.frontend.ast.Specifiers;
import gpucc.frontend.ast.Tag;
import gpucc.frontend.ast.TypeExpr;
import gpucc.frontend.source.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A class or enumeration specifier, gathered as it is read. */
final class TagHead {
  final Tag tag;
  final int pack;
  final Set<Specifier> keywords = new TreeSet<>();
  final List<Attribute> attributes = new ArrayList<>();
  final List<Decl.Base> bases = new ArrayList<>();

  Name name;
  int nameIndex;
  NameScanner.@Nullable Scan scan;
  @Nullable Symbol symbol;
  boolean isScoped;
  boolean isDefinition;
  @Nullable TypeExpr underlying;
  @Nullable List<Decl> members;
  @Nullable Span braces;
  @Nullable List<Decl.Enumerator> enumerators;

  TagHead(TokenArray tokens, int keyword) {
    tag =
        switch (tokens.kind(keyword)) {
          case STRUCT -> Tag.STRUCT;
          case CLASS -> Tag.CLASS;
          case UNION -> Tag.UNION;
          default -> Tag.ENUM;
        };
    pack = tokens.packAt(keyword);
    nameIndex = keyword;
    String unique = Decl.UNNAMED_PREFIX + tokens.text(keyword) + " " + keyword + ")";
    name = Name.of(tokens.token(keyword).span(), unique);
  }

  void setName(Name written, NameScanner.Scan found) {
    name = written;
    nameIndex = found.last();
    scan = found;
  }

  boolean isUnnamed() {
    return scan == null;
  }

  Decl declaration(@Nullable String typedefName, boolean withoutDeclarators) {
    Specifiers specifiers = new Specifiers(keywords, attributes);
    String linkageName = isUnnamed() ? typedefName : null;
    if (tag == Tag.ENUM) {
      return new Decl.Enum(
          name.span(), specifiers, isScoped, name, linkageName, underlying, enumerators);
    }
    boolean anonymous = isUnnamed() && withoutDeclarators;
    return new Decl.Class(
        name.span(), specifiers, tag, name, linkageName, anonymous, pack, bases, members);
  }
}
