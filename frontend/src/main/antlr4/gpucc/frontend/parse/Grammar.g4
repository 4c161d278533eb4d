/*
 * C++20 with the CUDA and GNU extensions, and OpenCL C.
 *
 * Every decision takes the first alternative that can start with the next token and whose
 * predicate holds, or else the last one (GreedyPredictor). What one token cannot settle, the
 * predicates ask Lookahead, which knows the declared names. The actions build the syntax tree
 * directly; there is no parse tree. A ">>" arrives as two '>'.
 */
parser grammar Grammar;

options { tokenVocab = TokenKind; superClass = GrammarSupport; contextSuperClass = RuleFrame; }

@header {
import gpucc.frontend.ast.*;
import gpucc.frontend.diagnostics.SyntaxError;
import gpucc.frontend.lex.Precedence;
import gpucc.frontend.lex.TokenKind;
import gpucc.frontend.parse.Declarator.Mode;
import gpucc.frontend.parse.NameScanner.Use;
import gpucc.frontend.source.Span;
}

// ---- Declarations

file[List<Decl> out] : ({!atEnd()}? { refuseModule(); } member[$out])* ;

members returns [List<Decl> list = new ArrayList<>()]
  : '{' ({!atBlockEnd()}? member[$list])* '}' ;

// What is put off, here and in functionEnd, is skipped up to its last token.
member[List<Decl> out] locals [boolean deferred]
  @init { Scope scope = scopes.current(); int count = $out.size(); $deferred = deferIfBundled($out); }
  : {$deferred}? .
  | declaration[$out]
  ;
  catch [SyntaxError e] { recoverDeclaration(e, scope, $out, count); }

declaration[List<Decl> out]
  @init { int count = $out.size(); }
  @after { noteExtent($out, count, SourceMap.Part.WHOLE, span()); }
  : ';'
  | {look.isNamespace(at())}? namespace[$out]
  | {look.isUsing(at())}? attributes 'using' usingTail[$out]
  | {peek(1) == TokenKind.STRING}? 'extern' linkage[$out]
  | {peek(1) != TokenKind.LESS && (is(TokenKind.TEMPLATE) || peek(1) == TokenKind.TEMPLATE)}? instantiation[$out]
  | templated[$out]
  | staticAssert[$out]
  | accessKeyword { $out.add(new Decl.AccessLabel(span(), $accessKeyword.value)); } ':'
  | simpleDeclaration[$out] ({endsInBody($out)}? '}' | ';')
  ;

namespace[List<Decl> out] locals [java.util.BitSet inline = new java.util.BitSet(), List<Name> path = new ArrayList<>()]
  @init { Scope outer = scopes.current(); }
  : ('inline' { $inline.set(0); })? 'namespace' attributes
    (identifier { $path.add($identifier.value); } ('::' ('inline' { $inline.set($path.size()); })? identifier { $path.add($identifier.value); })*)?
    attributes
    ( {$path.size() == 1}? '=' name[Use.TYPE] ';'
      { $out.add(declare.namespaceAlias($path.get(0), $name.value, $name.scan)); }
    | { declare.enterNamespace($path, $inline); } members
      { scopes.restore(outer); $out.add(Declarations.namespace(span(), $path, $inline, $members.list)); }
    )
  ;

usingTail[List<Decl> out]
  : 'namespace' name[Use.TYPE] ';' { $out.add(declare.usingDirective($name.value, $name.scan)); }
  | 'enum' name[Use.TYPE] ';' { $out.add(declare.usingEnum($name.value, $name.scan)); }
  | {look.isAlias(at())}? identifier attributes '='
    s=specifiers[is(TokenKind.STRUCT) || is(TokenKind.CLASS) || is(TokenKind.UNION) || is(TokenKind.ENUM)] { requireType($s.set); }
    d=declarator[Mode.ABSTRACT, $s.set] ';'
    { declare.alias($identifier.value, $attributes.list, $s.set, $d.value, $d.value.type($s.set, span()), $out); }
  | usingName[$out] (',' usingName[$out])* ';'
  ;

usingName[List<Decl> out] locals [boolean isType, boolean isPack]
  : ('typename' { $isType = true; })? name[Use.TYPE] ('...' { $isPack = true; })?
    { declare.usedName($name.scan, $isType); $out.add(new Decl.Using($name.value.span(), $name.value, $isPack)); }
  ;

linkage[List<Decl> out] locals [List<Decl> single = new ArrayList<>()]
  : language=string
    ( members { $out.add(Declarations.linkage($language.value, true, $members.list)); }
    | declaration[$single] { $out.add(Declarations.linkage($language.value, false, $single)); }
    )
  ;

instantiation[List<Decl> out] locals [boolean isExtern, List<Decl> inner = new ArrayList<>()]
  : ('extern' { $isExtern = true; })? 'template' simpleDeclaration[$inner] ';'
    { $out.add(new Decl.Instantiation(span(), $isExtern, Declarations.only($inner, span()))); }
  ;

templated[List<Decl> out] locals [List<Decl> inner = new ArrayList<>()]
  @init { Scope outer = scopes.enter(Scope.Kind.TEMPLATE); }
  : 'template' head=templateHead
    ( 'concept' identifier '=' conditional ';' { $inner.add(declare.concept($identifier.value, $conditional.value)); }
    | declaration[$inner]
    )
    { $out.add(Constraints.template(span(), $head.list, Declarations.only($inner, span()), templateHeads())); }
    { scopes.restore(outer); note($out.getLast(), SourceMap.Part.TEMPLATE_PARAMETERS, $head.angles); }
  ;

templateHead returns [List<TemplateParameter> list = new ArrayList<>(), Span angles, Span required]
  @init { int outer = enterAngles(); }
  : '<' ({!is(TokenKind.GREATER)}? templateParameter[$list] (',' templateParameter[$list])* | ) '>'
    { leaveAngles(outer); $angles = span(); int start = at(); }
    (requiresClause { $list = Constraints.withClause($list, $requiresClause.value); $required = since(start); })?
  ;

requiresClause returns [Expr value] : 'requires' constraint[Precedence.LOWEST] { $value = $constraint.value; } ;

// Only "&&" and "||" join the operands, so that the declaration after a clause is no part of it.
constraint[int lowest] returns [Expr value]
  : ( {!look.isTrait(at())}? name[Use.TYPE] { $value = new Expr.Id($name.value.span(), $name.value); }
    | primary { $value = $primary.value; }
    )
    ( {precedence() >= $lowest}? ('&&' | '||') { var operator = previous(); }
      right=constraint[Precedence.of(operator.kind()) + 1] { $value = Expressions.binary(span(), operator, $value, $right.value); }
    )*
  ;

requiresExpression returns [Expr value]
  locals [Signature f = new Signature(), List<Expr.Requirement> list = new ArrayList<>()]
  @init { Scope outer = scopes.enter(Scope.Kind.BLOCK); }
  : 'requires' parameters[$f]? '{' ({!atBlockEnd()}? requirement[$list] ';')* '}'
    { scopes.restore(outer); $value = new Expr.Requires(span(), $f.parameters(), $list); }
  ;

requirement[List<Expr.Requirement> out] locals [boolean isNoexcept, Name concept]
  : {look.isTypeRequirement(at())}? 'typename' name[Use.TYPE] { $out.add(new Expr.Requirement(SpecifierSet.typeNamed($name.value), false)); }
  | '{' expression '}' ('noexcept' { $isNoexcept = true; })? ('->' name[Use.TYPE] { $concept = $name.value; })?
    { Constraints.addCompound($expression.value, $isNoexcept, $concept, $out); }
  | 'requires' conditional { $out.add(new Expr.Requirement($conditional.value, true)); }
  | expression { $out.add(new Expr.Requirement($expression.value, false)); }
  ;

templateParameter[List<TemplateParameter> out]
  locals [List<TemplateParameter> head, boolean isPack, Name id, TypeExpr fallback]
  : {look.isTypeConstraint(at())}? name[Use.TYPE] ('...' { $isPack = true; })? (identifier { $id = $identifier.value; })?
    ('=' typeId[Mode.ABSTRACT] { $fallback = $typeId.value; })?
    { $out.add(declare.constrainedParameter(span(), $name.value, $id, $isPack, $fallback)); }
  | {look.isTypeParameter(at())}?
    ( 'template' { Scope outer = scopes.enter(Scope.Kind.TEMPLATE); } templateHead
      { scopes.restore(outer); $head = $templateHead.list; }
    )?
    ('class' | 'typename') ('...' { $isPack = true; })? (identifier { $id = $identifier.value; })?
    ('=' typeId[Mode.ABSTRACT] { $fallback = $typeId.value; })?
    { $out.add(declare.typeParameter(span(), $head, $id, $isPack, $fallback)); }
  | parameter[Mode.TEMPLATE_PARAMETER] { $out.add(declare.valueParameter($parameter.value)); }
  ;

staticAssert[List<Decl> out] locals [String message]
  : 'static_assert' '(' assignment (',' string { $message = Literals.readable($string.value); })? ')' ';'
    { $out.add(new Decl.StaticAssert(span(), $assignment.value, $message)); }
  ;

accessKeyword returns [Access value]
  : 'public' { $value = Access.PUBLIC; }
  | 'protected' { $value = Access.PROTECTED; }
  | 'private' { $value = Access.PRIVATE; }
  ;

// Without its semicolon, which a condition does not have.
simpleDeclaration[List<Decl> out]
  : s=specifiers[true]
    ( {is(TokenKind.SEMICOLON)}? { declare.withoutDeclarators($s.set, span(), $out); }
    | initDeclarator[$s.set, $out] (',' initDeclarator[$s.set, $out])*
    )
  ;

initDeclarator[SpecifierSet s, List<Decl> out] locals [Declarator d, Initializer init, Span written]
  @init { Scope outer = scopes.current(); int count = $out.size(); }
  : ( {scopes.atClassScope()}? ':' conditional { declare.bitField($s, null, $conditional.value, null, $out); }
    | declarator[Mode.NAMED, $s] { $d = $declarator.value; declare.introduce($s, $d, outer); }
      ('asm' '(' string ')' attributes { $d.attributes.addAll($attributes.list); })? { $written = span(); }
      ( {$d.isFunction()}? functionEnd[$s, $d, $out]
      | {scopes.atClassScope()}? ':' conditional attributes (initializer { $init = $initializer.value; })?
        { $d.attributes.addAll($attributes.list); declare.bitField($s, $d, $conditional.value, $init, $out); }
      | (initializer { $init = $initializer.value; })? { declare.variable($s, $d, $init, $out); }
      )
      { noteExtent($out, count, SourceMap.Part.DECLARATOR, $written); }
    )
    { scopes.restore(outer); }
  ;

functionEnd[SpecifierSet s, Declarator d, List<Decl> out]
  locals [Decl.Definition definition = Decl.Definition.NONE, Body body]
  : ( '='
      ( 'default' { $definition = Decl.Definition.DEFAULTED; }
      | 'delete' { $definition = Decl.Definition.DELETED; }
      | NUMBER { $definition = Decl.Definition.PURE; }
      )
    | {is(TokenKind.L_BRACE) || is(TokenKind.COLON) || is(TokenKind.TRY)}? { $definition = Decl.Definition.BODY; $body = deferBody($d); }
    |
    )
    { declare.function($s, $d, $definition, $body, $out); }
  ;

functionBody returns [List<Body.MemberInitializer> initializers = new ArrayList<>(), Stmt.Compound block]
  locals [List<Stmt> handlers]
  : ('try' { $handlers = new ArrayList<>(); })?
    (':' memberInitializer[$initializers] (',' memberInitializer[$initializers])*)?
    compound ({$handlers != null}? handler[$handlers])*
    { $block = $handlers == null ? $compound.value : new Stmt.Compound(span(), List.of(new Stmt.Try(span(), $compound.value, $handlers))); }
  ;

memberInitializer[List<Body.MemberInitializer> out] locals [boolean isPack]
  : name[Use.TYPE] directInitializer ('...' { $isPack = true; })?
    { $out.add(new Body.MemberInitializer(span(), $name.value, $directInitializer.value, $isPack)); }
  ;

initializer returns [Initializer value]
  : '=' clause { $value = new Initializer.Copy(span(), $clause.value); }
  | directInitializer { $value = $directInitializer.value; }
  ;

directInitializer returns [Initializer value]
  : bracedList { $value = new Initializer.Braced(span(), $bracedList.value); }
  | arguments { $value = new Initializer.Direct(span(), $arguments.list); }
  ;

// ---- Specifiers and types

specifiers[boolean inDeclaration] returns [SpecifierSet set = new SpecifierSet()]
  @init { $set.first = current(); }
  : ( ( 'typedef' | 'static' | 'extern' | 'thread_local' | 'mutable' | 'register' | 'inline'
      | 'constexpr' | 'consteval' | 'constinit' | 'virtual' | 'friend' | 'const' | 'volatile' | '__restrict__'
      ) { $set.addKeyword(previous()); }
    | 'explicit' { $set.addKeyword(previous()); }
      ('(' conditional ')' { $set.attributes.add(new Attribute(span(), Specifiers.EXPLICIT_IF, List.of($conditional.value))); })?
    | typeKeyword { $set.addTypeKeyword(previous()); }
    | {look.isAttribute(at())}? attributeGroup[$set.attributes]
    | classSpecifier[$set, $inDeclaration]
    | enumSpecifier[$set, $inDeclaration]
    | {look.isComputedType(at())}? computedType { $set.setType($computedType.value, null); }
    | 'typename' name[Use.TYPE] { $set.setNamed($name.value, $name.scan); }
    | {!$set.hasType() && look.constrainsAuto(at())}? name[Use.TYPE] { $set.constraint = $name.value; }
    | {!$set.hasType() && look.isTypeSpecifier(at(), $inDeclaration)}? name[Use.TYPE]
      { $set.setNamed($name.value, $name.scan); }
    )*
  ;

typeKeyword
  : 'void' | 'bool' | 'char' | 'wchar_t' | 'char8_t' | 'char16_t' | 'char32_t' | 'short' | 'int' | 'long'
  | '__int128' | 'signed' | 'unsigned' | '_Float16' | '__bf16' | 'float' | 'double' | 'auto'
  ;

computedType returns [TypeExpr value]
  : 'decltype' '(' 'auto' ')' { $value = new TypeExpr.Auto(span(), true, null); }
  | '__typeof__' '('
    ( {look.isTypeId(at())}? typeId[Mode.ABSTRACT] ')' { $value = $typeId.value; }
    | expression ')' { $value = new TypeExpr.Decltype(span(), $expression.value, true); }
    )
  | identifier '(' typeId[Mode.ABSTRACT] ')'
    { $value = new TypeExpr.Trait(span(), $identifier.value.text(), List.of($typeId.value)); }
  ;

classSpecifier[SpecifierSet s, boolean mayDefine] locals [TagHead head]
  @init { Scope outer = scopes.current(); }
  : ('struct' | 'class' | 'union') tagHead { $head = $tagHead.value; }
    ( {$mayDefine && look.definesTag(at())}? { declare.enterClass($head); }
      (IDENTIFIER { $head.keywords.add(Specifier.FINAL); })?
      (':' base[$head] (',' base[$head])*)?
      { int open = at(); } members { $head.braces = since(open); declare.leaveClass($head); }
      ({!is(TokenKind.L_BRACKET)}? attributeGroup[$head.attributes])*
      { scopes.restore(outer); $head.members = $members.list; $head.isDefinition = true; }
    )?
    { declare.finishTag($head, $s, is(TokenKind.SEMICOLON)); }
  ;

tagHead returns [TagHead value]
  @init { $value = newTagHead(); }
  : ({$value.tag == Tag.ENUM}? ('class' | 'struct') { $value.isScoped = true; })?
    attributes { $value.attributes.addAll($attributes.list); }
    (name[Use.TAG] { $value.setName($name.value, $name.scan); })?
  ;

base[TagHead head] locals [Access access, boolean isVirtual, TypeExpr type]
  : ('virtual' { $isVirtual = true; } | accessKeyword { $access = $accessKeyword.value; })*
    name[Use.TYPE] { $type = SpecifierSet.typeNamed($name.value); declare.inherit($head, $name.scan); }
    ('...' { $type = new TypeExpr.PackExpansion(span(), $type); })?
    { $head.bases.add(new Decl.Base(span(), $type, $access, $isVirtual)); }
  ;

enumSpecifier[SpecifierSet s, boolean mayDefine] locals [TagHead head]
  : 'enum' tagHead { $head = $tagHead.value; }
    ( {$mayDefine && peek(1) != TokenKind.NUMBER}? ':' underlying=specifiers[false]
      { $head.underlying = $underlying.set.type(span()); $head.isDefinition = true; }
    )?
    ( {$mayDefine}? '{' { declare.enterEnum($head); }
      (enumerator[$head] (',' (enumerator[$head])?)*)? '}'
      ({!is(TokenKind.L_BRACKET)}? attributeGroup[$head.attributes])*
    )?
    { declare.finishTag($head, $s, is(TokenKind.SEMICOLON)); }
  ;

enumerator[TagHead head] locals [Expr value]
  : identifier attributes ('=' conditional { $value = $conditional.value; })?
    { declare.enumerator($head, $identifier.value, $value); }
  ;

typeId[Mode mode] returns [TypeExpr value, Symbol named]
  : s=specifiers[false] { requireType($s.set); } declarator[$mode, $s.set]
    { $value = $declarator.value.type($s.set, span()); $named = $s.set.named; }
  ;

// ---- Declarators

declarator[Mode mode, SpecifierSet s] returns [Declarator value = new Declarator()]
  : ({look.isPointerOperator(at())}? pointerOperator[$value])*
    ({look.declaresPack(at(), $mode, $s)}? '...' { $value.isPack = true; })? { $value.namePlace = at(); }
    ( {$mode.allowsName()}? name[Use.DECLARATOR] { declare.nameDeclarator($value, $name.value, $name.scan); }
    | {look.opensNestedDeclarator(at(), $mode)}? '(' attributes inner=declarator[$mode, $s] ')'
      { $value.nest($inner.value); }
    | {$mode == Mode.NAMED && !look.isAttribute(at())}? '[' binding[$value] (',' binding[$value])* ']'
    | {$mode == Mode.NAMED}? { failExpected("a name"); }
    |
    )
    ( {look.isAttribute(at())}? attributeGroup[$value.attributes]
    | {look.opensParameters(at(), $mode, $value)}? functionSuffix[$value]
    | {$mode != Mode.CONVERSION}? arraySuffix[$value]
    )*
  ;

binding[Declarator d] : identifier { $d.bindings.add($identifier.value); } ;

pointerOperator[Declarator d] locals [SpecifierSet after = new SpecifierSet(), Name owner]
  @init { var operator = current(); }
  : ('*' | '&' | '&&' | name[Use.TYPE] '::' '*' { $owner = $name.value; })
    ( ('const' | 'volatile' | '__restrict__') { $after.addKeyword(previous()); }
    | {look.isAttribute(at())}? attributeGroup[$after.attributes]
    )*
    { $d.addPointer(span(), operator.kind(), $owner, $after); }
  ;

arraySuffix[Declarator d] locals [Expr size, SpecifierSet inside = new SpecifierSet()]
  : '[' (('const' | 'volatile' | '__restrict__' | 'static') { $inside.addKeyword(previous()); })*
    ({!is(TokenKind.R_BRACKET)}? expression { $size = $expression.value; })? ']' { $d.addArray(span(), $inside, $size); }
  ;

functionSuffix[Declarator d] locals [Signature f = new Signature()]
  @init { Scope outer = scopes.enter(Scope.Kind.BLOCK); }
  : parameters[$f] signatureTail[$f, $d]
    ({look.isVirtualSpecifier(at())}? IDENTIFIER { $d.addVirtualSpecifier(previous()); })* trailingConstraint[$d]?
    { $d.addFunction(span(), $f, scopes.current()); scopes.restore(outer); }
  ;

trailingConstraint[Declarator d]
  : requiresClause { $d.attributes.add(new Attribute(span(), Specifiers.REQUIRES, List.of($requiresClause.value))); } ;

parameters[Signature f]
  : '('
    ( {!is(TokenKind.R_PAREN) && !is(TokenKind.ELLIPSIS)}? parameter[Mode.PARAMETER] { $f.add($parameter.value); }
      ({peek(1) != TokenKind.ELLIPSIS}? ',' parameter[Mode.PARAMETER] { $f.add($parameter.value); })*
    |
    )
    (','? '...' { $f.isVariadic = true; })? ')'
  ;

parameter[Mode mode] returns [Parameter value] locals [Expr fallback]
  : s=specifiers[false] { requireType($s.set); } declarator[$mode, $s.set]
    ('=' clause { $fallback = $clause.value; })?
    { $value = declare.parameter(span(), $s.set, $declarator.value, $fallback); }
  ;

signatureTail[Signature f, Declarator d]
  : ( ('const' | 'volatile' | '__restrict__') { $f.qualifiers.addKeyword(previous()); }
    | '&' { $f.refQualifier = TypeExpr.RefQualifier.LVALUE; }
    | '&&' { $f.refQualifier = TypeExpr.RefQualifier.RVALUE; }
    | 'mutable' { $d.keywords.add(Specifier.MUTABLE); }
    | 'constexpr' { $d.keywords.add(Specifier.CONSTEXPR); }
    | 'consteval' { $d.keywords.add(Specifier.CONSTEXPR); $d.keywords.add(Specifier.CONSTEVAL); }
    | 'noexcept' { $f.noexcept = new Expr.BoolLiteral(previous().span(), true); }
      ('(' conditional ')' { $f.noexcept = $conditional.value; })?
    | 'throw' '(' ')' { $f.noexcept = new Expr.BoolLiteral(previous().span(), true); }
    | {look.isAttribute(at())}? attributeGroup[$d.attributes]
    )*
    { $f.trailer = at(); } ('->' typeId[Mode.ABSTRACT] { $f.trailingResult = $typeId.value; })?
  ;

// ---- Attributes

attributes returns [List<Attribute> list = new ArrayList<>()]
  : ({look.isAttribute(at())}? attributeGroup[$list])* ;

attributeGroup[List<Attribute> out] locals [Expr alignment]
  : '__attribute__' '(' '(' attributeList[$out] ')' ')'
  | '[' '[' ('using' word ':')? attributeList[$out] ']' ']'
  | 'alignas' '(' attributeArgument { $alignment = $attributeArgument.value; }
    ('...' { $alignment = new Expr.PackExpansion(span(), $alignment); })? ')'
    { $out.add(new Attribute(span(), "aligned", List.of($alignment))); }
  ;

attributeList[List<Attribute> out] : ({atWord()}? attribute[$out] | ',')* ;

attribute[List<Attribute> out] locals [String id, List<Expr> list = new ArrayList<>()]
  : word ('::' word)? { $id = previous().text(); }
    ( '('
      ( {!is(TokenKind.R_PAREN)}? attributeArgument { $list.add($attributeArgument.value); }
        (',' attributeArgument { $list.add($attributeArgument.value); })*
      |
      ) ')'
    )?
    { $out.add(Declarations.attribute(span(), $id, $list)); }
  ;

attributeArgument returns [Expr value]
  : {look.isTypeId(at())}? typeId[Mode.ABSTRACT] { $value = new Expr.TypeQuery(span(), Expr.Query.ALIGNOF, $typeId.value); }
  | assignment { $value = $assignment.value; }
  ;

word : { requireWord(); } . ;

// ---- Names

identifier returns [Name value] : IDENTIFIER { $value = Name.of(span(), previous().text()); } ;

name[Use use] returns [Name value, NameScanner.Scan scan] locals [boolean global, List<Name.Part> parts = new ArrayList<>(2)]
  @init { $scan = names.scan(at(), $use); if ($use != Use.MEMBER) noteMeaning(); }
  : ('::' { $global = true; })? namePart[$parts]
    ({at() < $scan.end()}? '::' 'template'? namePart[$parts])*
    { $value = Expressions.name(span(), $global, $parts); }
  ;

namePart[List<Name.Part> out] locals [String id, List<TemplateArgument> list]
  : '~' namePart[$out] { $out.add(new Name.Destructor(span(), $out.removeLast())); }
  | 'decltype' '(' expression ')' { $out.add(new Name.Decltype(span(), $expression.value)); }
  | {names.operatorEnd(at()) < 0}? 'operator' typeId[Mode.CONVERSION] { $out.add(new Name.Conversion(span(), $typeId.value)); }
  | ('operator' { $id = takeOperatorSymbol(); } | IDENTIFIER { $id = previous().text(); })
    ({names.opensArguments(at())}? templateArguments { $list = $templateArguments.list; })?
    { $out.add(new Name.Identifier(span(), $id, $list)); }
  ;

templateArguments returns [List<TemplateArgument> list = new ArrayList<>()]
  @init { int outer = enterAngles(); }
  : '<' ({!is(TokenKind.GREATER)}? typeOrValue[$list, false] (',' typeOrValue[$list, false])* | ) '>' { leaveAngles(outer); }
  ;

typeOrValue[List<TemplateArgument> out, boolean mustBeType]
  @after { noteArgument($out.getLast()); }
  : {$mustBeType || look.isTypeId(at())}? typeId[Mode.ABSTRACT] { $out.add($typeId.value); }
    ('...' { $out.set($out.size() - 1, new TypeExpr.PackExpansion(span(), $typeId.value)); })?
  | element { $out.add($element.value); }
  ;

// ---- Statements

compound returns [Stmt.Compound value] locals [List<Stmt> list = new ArrayList<>()]
  @init { Scope outer = scopes.enter(Scope.Kind.BLOCK); }
  : '{' ({!atBlockEnd()}? blockItem[$list])* '}' { scopes.restore(outer); $value = new Stmt.Compound(span(), $list); }
  ;

blockItem[List<Stmt> out]
  @init { Scope scope = scopes.current(); }
  : statement { $out.add($statement.value); }
  ;
  catch [SyntaxError e] { $out.add(recoverStatement(e, scope)); }

statement returns [Stmt value] locals [Expr operand, List<Attribute> list]
  : compound { $value = $compound.value; }
  | ifStatement { $value = $ifStatement.value; }
  | forStatement { $value = $forStatement.value; }
  | whileOrSwitch { $value = $whileOrSwitch.value; }
  | 'do' body=statement 'while' '(' expression ')' ';' { $value = new Stmt.DoWhile(span(), $body.value, $expression.value); }
  | 'return' ({!is(TokenKind.SEMICOLON)}? listOrExpression { $operand = $listOrExpression.value; })? ';' { $value = new Stmt.Return(span(), $operand); }
  | 'co_return' ({!is(TokenKind.SEMICOLON)}? listOrExpression { $operand = $listOrExpression.value; })? ';'
    { $value = new Stmt.Expression(span(), new Expr.Suspension(span(), "co_return", $operand)); }
  | 'break' ';' { $value = new Stmt.Break(span()); }
  | 'continue' ';' { $value = new Stmt.Continue(span()); }
  | 'goto' identifier ';' { $value = new Stmt.Goto(span(), $identifier.value.text()); }
  | 'case' first=conditional ('...' last=conditional { $operand = $last.value; })? labelled
    { $value = new Stmt.Case(span(), $first.value, $operand, $labelled.value); }
  | 'default' labelled { $value = new Stmt.Default(span(), $labelled.value); }
  | {peek(1) == TokenKind.COLON}? identifier labelled { $value = new Stmt.Labeled(span(), $identifier.value.text(), $labelled.value); }
  | loopPragma body=statement { $value = new Stmt.Attributed(span(), List.of($loopPragma.value), $body.value); }
  | 'try' compound { List<Stmt> handlers = new ArrayList<>(); } handler[handlers]+ { $value = new Stmt.Try(span(), $compound.value, handlers); }
  | asmStatement { $value = $asmStatement.value; }
  | {look.isAttribute(at()) && !look.isDeclaration(at())}? { $list = new ArrayList<>(); } attributeGroup[$list] body=statement
    { $value = new Stmt.Attributed(span(), $list, $body.value); }
  | simpleStatement { $value = $simpleStatement.value; }
  ;

handler[List<Stmt> out]
  @init { Scope outer = scopes.enter(Scope.Kind.BLOCK); }
  : 'catch' '(' ('...' | parameter[Mode.PARAMETER]) ')' compound { scopes.restore(outer); $out.add($compound.value); }
  ;

simpleStatement returns [Stmt value] locals [List<Decl> list]
  : ';' { $value = new Stmt.Empty(span()); }
  | {look.isDeclaration(at())}? { $list = new ArrayList<>(2); } declaration[$list] { $value = new Stmt.Declaration(span(), $list); }
  | expression ';' { $value = new Stmt.Expression(span(), $expression.value); }
  ;

labelled returns [Stmt value]
  : ':' ({is(TokenKind.R_BRACE)}? { $value = new Stmt.Empty(span()); } | statement { $value = $statement.value; }) ;

loopPragma returns [Attribute value] locals [List<Expr> count = List.of()]
  @init { String id = current().text(); }
  : PRAGMA ({!is(TokenKind.PRAGMA_END)}? conditional { $count = List.of($conditional.value); })? PRAGMA_END
    { $value = new Attribute(span(), id, $count); }
  ;

ifStatement returns [Stmt value] locals [boolean isConstexpr, Stmt otherwise]
  @init { Scope outer = scopes.current(); }
  : 'if' ('constexpr' { $isConstexpr = true; })? test then=statement
    ('else' other=statement { $otherwise = $other.value; })?
    { scopes.restore(outer); $value = new Stmt.If(span(), $isConstexpr, $test.init, $test.value, $then.value, $otherwise); }
  ;

whileOrSwitch returns [Stmt value]
  @init { Scope outer = scopes.enter(Scope.Kind.BLOCK); }
  @after { scopes.restore(outer); }
  : 'while' '(' condition ')' statement { $value = new Stmt.While(span(), $condition.value, $statement.value); }
  | 'switch' test statement { $value = new Stmt.Switch(span(), $test.init, $test.value, $statement.value); }
  ;

test returns [Stmt init, Stmt.Condition value]
  : '(' ({look.enclosesSemicolon(at() - 1)}? { scopes.enter(Scope.Kind.BLOCK); } simpleStatement { $init = $simpleStatement.value; })?
    condition ')' { $value = $condition.value; }
  ;

condition returns [Stmt.Condition value] locals [List<Decl> list]
  : {look.isDeclaration(at())}? { scopes.enter(Scope.Kind.BLOCK); $list = new ArrayList<>(); }
    simpleDeclaration[$list] { $value = Declarations.condition($list, span()); }
  | expression { $value = new Stmt.Condition.Value($expression.value); }
  ;

forStatement returns [Stmt value] locals [List<Decl> list, Stmt.Condition check, Expr step, Stmt first]
  @init { Scope outer = scopes.enter(Scope.Kind.BLOCK); }
  @after { scopes.restore(outer); }
  : 'for' '('
    ( {look.isRangeFor(at() - 1)}?
      ({look.enclosesSemicolon(at() - 1)}? init=simpleStatement { $first = $init.value; })?
      { $list = new ArrayList<>(); } simpleDeclaration[$list] ':' range=listOrExpression ')' body=statement
      { $value = new Stmt.RangeFor(span(), $first, Declarations.only($list, span()), $range.value, $body.value); }
    | init=simpleStatement
      ({!is(TokenKind.SEMICOLON)}? condition { $check = $condition.value; } | ) ';'
      ({!is(TokenKind.R_PAREN)}? expression { $step = $expression.value; })? ')' body=statement
      { $value = new Stmt.For(span(), $init.value instanceof Stmt.Empty ? null : $init.value, $check, $step, $body.value); }
    )
  ;

asmStatement returns [Stmt value] locals [AsmParts parts = new AsmParts()]
  : 'asm' ('volatile' { $parts.isVolatile = true; } | 'inline')* '(' string
    ( ':' { $parts.section++; } | '::' { $parts.section += 2; } | ',' | asmItem[$parts] )* ')' ';'
    { $value = $parts.statement(span(), $string.value); }
  ;

asmItem[AsmParts parts] locals [String id, Expr operand]
  : ('[' identifier ']' { $id = $identifier.value.text(); })? string
    ('(' expression ')' { $operand = $expression.value; })? { $parts.add(span(), $id, $string.value, $operand); }
  ;

// ---- Expressions

listOrExpression returns [Expr value]
  : bracedList { $value = $bracedList.value; } | expression { $value = $expression.value; } ;

expression returns [Expr value]
  @init { Scope scope = scopes.current(); int angles = angleLevel(); }
  : left=assignment { $value = $left.value; }
    ({peek(1) != TokenKind.ELLIPSIS}? ',' { var comma = previous(); } right=assignment
      { $value = Expressions.binary(span(), comma, $value, $right.value); }
    )*
  ;
  catch [SyntaxError e] { _localctx.value = recoverExpression(e, scope, angles, false); }

assignment returns [Expr value]
  @init { int known = doubts.count(); int start = at(); }
  @after { $value = doubts.wrap($value, known, start, angleLevel()); }
  : 'throw' ({!look.endsExpression(at())}? operand=assignment { $value = $operand.value; })? { $value = new Expr.Throw(span(), $value); }
  | 'co_yield' clause { $value = new Expr.Suspension(span(), "co_yield", $clause.value); }
  | conditional { $value = $conditional.value; }
    ({peek(1) != TokenKind.ELLIPSIS}? assignmentOperator { var operator = previous(); } clause
      { $value = Expressions.binary(span(), operator, $value, $clause.value); }
    )?
  ;

assignmentOperator : '=' | '*=' | '/=' | '%=' | '+=' | '-=' | '<<=' | '>>=' | '&=' | '^=' | '|=' ;

conditional returns [Expr value] locals [Expr whenTrue]
  : binary[Precedence.LOWEST] { $value = $binary.value; }
    ( '?' ({!is(TokenKind.COLON)}? expression { $whenTrue = $expression.value; })? ':' assignment
      { $value = new Expr.Conditional(span(), $value, $whenTrue, $assignment.value); }
    )?
  ;

binary[int lowest] returns [Expr value]
  : unary { $value = $unary.value; }
    ( {precedence() >= $lowest}? binaryOperator { var operator = previous(); }
      right=binary[Precedence.of(operator.kind()) + 1] { $value = Expressions.binary(span(), operator, $value, $right.value); }
    )*
  ;

binaryOperator
  : '||' | '&&' | '|' | '^' | '&' | '==' | '!=' | '<' | '<=' | '<=>' | '>=' | '<<' | '+' | '-' | '*' | '/' | '%' | '.*' | '->*'
  | '>' ({atSecondHalf()}? '>')?
  ;

unary returns [Expr value]
  : ('++' | '--' | '*' | '&' | '+' | '-' | '!' | '~') { var operator = previous(); } operand=unary
    { $value = Expressions.prefix(span(), operator, $operand.value); }
  | 'co_await' operand=unary { $value = new Expr.Suspension(span(), "co_await", $operand.value); }
  | {look.opensCast(at())}? { int open = at(); } '(' typeId[Mode.ABSTRACT] ')' { doubts.afterParentheses(open, $typeId.value); }
    ( {is(TokenKind.L_BRACE) || atVectorLiteral($typeId.named)}? literalBody
      suffixes[new Expr.Cast(span(), Expr.CastKind.C_STYLE, $typeId.value, $literalBody.value)]
      { $value = $suffixes.value; }
    | operand=unary { $value = new Expr.Cast(span(), Expr.CastKind.C_STYLE, $typeId.value, $operand.value); }
    )
  | {peek(1) == TokenKind.ELLIPSIS}? 'sizeof' '...' '(' { noteMeaning(); } identifier ')' { $value = new Expr.SizeofPack(span(), $identifier.value); }
  | ('sizeof' | 'alignof') { var keyword = previous(); }
    ( {look.isParenthesisedType(at())}? '(' typeId[Mode.ABSTRACT] ')' { $value = Expressions.query(span(), keyword, $typeId.value); }
    | operand=unary { $value = Expressions.query(span(), keyword, $operand.value); }
    )
  | {is(TokenKind.NEW) || peek(1) == TokenKind.NEW}? newExpression { $value = $newExpression.value; }
  | {is(TokenKind.DELETE) || peek(1) == TokenKind.DELETE}? deleteExpression { $value = $deleteExpression.value; }
  | primary suffixes[$primary.value] { $value = $suffixes.value; }
  ;

literalBody returns [Expr value]
  : bracedList { $value = $bracedList.value; } | parenthesised { $value = $parenthesised.value; } ;

newExpression returns [Expr value]
  locals [boolean global, List<Expr> placement = List.of(), Initializer init]
  : ('::' { $global = true; })? 'new'
    ({!look.isParenthesisedType(at())}? arguments { $placement = $arguments.list; })?
    ('(' type=typeId[Mode.ABSTRACT] ')' | type=typeId[Mode.NEW])
    (directInitializer { $init = $directInitializer.value; })?
    { $value = new Expr.New(span(), $global, $placement, $type.value, $init); }
  ;

deleteExpression returns [Expr value] locals [boolean global, boolean isArray]
  : ('::' { $global = true; })? 'delete' ({peek(1) == TokenKind.R_BRACKET}? '[' ']' { $isArray = true; })? unary
    { $value = new Expr.Delete(span(), $global, $isArray, $unary.value); }
  ;

suffixes[Expr operand] returns [Expr value] locals [List<Expr> configuration]
  @init { $value = $operand; }
  : ( arguments { $value = new Expr.Call(from($value), $value, $arguments.list); }
    | {peek(1) != TokenKind.L_BRACKET}? '[' listOrExpression ']' { $value = new Expr.Subscript(from($value), $value, $listOrExpression.value); }
    | ('.' | '->') { var access = previous(); } 'template'? name[Use.MEMBER]
      { $value = Expressions.member($value, access, $name.value); doubts.afterName($value, $name.value, $name.scan); }
    | ('++' | '--') { $value = Expressions.postfix(from($value), previous(), $value); }
    | {peek(1) == TokenKind.LESS}? '<<' '<' { $configuration = new ArrayList<>(); } elements[$configuration] '>' '>' '>'
      { int open = at(); } arguments
      { $value = new Expr.Launch(from($value), $value, $configuration, $arguments.list); note($value, SourceMap.Part.PARENTHESES, since(open)); }
    )*
  ;

arguments returns [List<Expr> list = new ArrayList<>(4)] : '(' ({!is(TokenKind.R_PAREN)}? elements[$list])? ')' ;

elements[List<Expr> out] : element { $out.add($element.value); } (',' element { $out.add($element.value); })* ;

element returns [Expr value]
  : clause { $value = $clause.value; } ('...' { $value = new Expr.PackExpansion(span(), $value); })? ;

clause returns [Expr value]
  @init { Scope scope = scopes.current(); int angles = angleLevel(); }
  : bracedList { $value = $bracedList.value; } | assignment { $value = $assignment.value; } ;
  catch [SyntaxError e] { _localctx.value = recoverExpression(e, scope, angles, true); }

bracedList returns [Expr.InitList value] locals [List<Expr> list = new ArrayList<>()]
  : '{'
    ( {!is(TokenKind.R_BRACE)}? designated { $list.add($designated.value); }
      ({peek(1) != TokenKind.R_BRACE}? ',' designated { $list.add($designated.value); })* ','?
    )? '}'
    { $value = new Expr.InitList(span(), $list); }
  ;

designated returns [Expr value]
  : '.' identifier '='? inner=designated { $value = new Expr.FieldDesignator(span(), $identifier.value.text(), $inner.value); }
  | {look.isIndexDesignator(at())}? '[' conditional ']' '='? inner=designated
    { $value = new Expr.IndexDesignator(span(), $conditional.value, $inner.value); }
  | element { $value = $element.value; }
  ;

primary returns [Expr value] locals [List<TemplateArgument> list]
  : {look.isTrait(at())}? identifier '(' { $list = new ArrayList<>(); }
    typeOrValue[$list, Expressions.takesType($identifier.value, 0)]
    (',' typeOrValue[$list, Expressions.takesType($identifier.value, $list.size())])* ')'
    { $value = new Expr.Trait(span(), $identifier.value.text(), $list); }
  | name[Use.EXPRESSION]
    ( {look.constructs($name.scan)}? directInitializer
      { $value = new Expr.Construct(span(), SpecifierSet.typeNamed($name.value), $directInitializer.value); }
    | { $value = new Expr.Id($name.value.span(), $name.value); doubts.afterName($value, $name.value, $name.scan); }
    )
  | NUMBER { $value = Literals.number(previous()); }
  | parenthesised { $value = $parenthesised.value; }
  | CHARACTER { $value = Literals.character(previous(), dialect()); }
  | string { $value = Literals.withUserSuffix($string.value, previous()); }
  | ('true' | 'false') { $value = new Expr.BoolLiteral(span(), previous().is(TokenKind.TRUE)); }
  | 'nullptr' { $value = new Expr.NullLiteral(span()); }
  | 'this' { $value = new Expr.This(span()); }
  | lambda { $value = $lambda.value; }
  | requiresExpression { $value = $requiresExpression.value; }
  | ('static_cast' | 'dynamic_cast' | 'const_cast' | 'reinterpret_cast') { var keyword = previous(); }
    '<' typeId[Mode.ABSTRACT] '>' '(' expression ')' { $value = Expressions.namedCast(span(), keyword, $typeId.value, $expression.value); }
  | 'noexcept' { var keyword = previous(); } '(' expression ')' { $value = Expressions.query(span(), keyword, $expression.value); }
  | 'typeid' { var keyword = previous(); $list = new ArrayList<>(); } '(' typeOrValue[$list, false] ')'
    { $value = Expressions.query(span(), keyword, $list.get(0)); }
  | {look.startsKeywordType(at())}? s=specifiers[false] { TypeExpr type = $s.set.type(span()); } directInitializer
    { $value = new Expr.Construct(span(), type, $directInitializer.value); }
  | { failExpected("expression"); } .
  ;

string returns [Expr.StringLiteral value] : STRING+ { $value = Literals.string(span(), tokensOfRule(), dialect()); } ;

parenthesised returns [Expr value] locals [Expr right]
  @init { int open = at(); }
  : '('
    ( compound ')' { $value = new Expr.StatementExpr(span(), $compound.value); }
    | '...' foldOperator unary ')' { $value = new Expr.Fold(span(), $foldOperator.value, null, $unary.value); }
    | expression
      ( {!is(TokenKind.R_PAREN) && look.isFoldOperator(at())}? op=foldOperator '...' ({!is(TokenKind.R_PAREN)}? foldOperator unary { $right = $unary.value; })? ')'
        { $value = new Expr.Fold(span(), $op.value, $expression.value, $right); }
      | ')' { $value = new Expr.Paren(span(), $expression.value); doubts.afterParentheses(open, $expression.value); }
      )
    )
  ;

foldOperator returns [BinaryOperator value]
  : (binaryOperator | assignmentOperator | ',') { $value = Expressions.operator(previous()); } ;

lambda returns [Expr value]
  locals [Expr.CaptureDefault implicit = Expr.CaptureDefault.NONE, List<Expr.Capture> list = new ArrayList<>(),
          Signature f = new Signature(), Declarator d = new Declarator(), Span parentheses, Span trailer, Span angles, Span required,
          List<TemplateParameter> head = List.of()]
  @init { Scope outer = scopes.enter(Scope.Kind.BLOCK); }
  : '['
    ( '=' { $implicit = Expr.CaptureDefault.COPY; }
    | {peek(1) != TokenKind.IDENTIFIER && peek(1) != TokenKind.ELLIPSIS}? '&' { $implicit = Expr.CaptureDefault.REFERENCE; }
    | capture[$list]
    )?
    (',' capture[$list])* ']' attributes { $d.attributes.addAll($attributes.list); }
    ( { scopes.enter(Scope.Kind.TEMPLATE); } templateHead attributes { $d.attributes.addAll($attributes.list); }
      { $head = $templateHead.list; $angles = $templateHead.angles; $required = $templateHead.required; scopes.enter(Scope.Kind.BLOCK); }
    )?
    { int open = at(); } (parameters[$f] { $parentheses = since(open); })? signatureTail[$f, $d] trailingConstraint[$d]?
    { if (at() > $f.trailer) $trailer = since($f.trailer); } compound
    { scopes.restore(outer); $value = Expressions.lambda(span(), $implicit, $list, $head, $d, $f, $compound.value); }
    { note($value, SourceMap.Part.PARENTHESES, $parentheses); note($value, SourceMap.Part.TRAILER, $trailer); }
    { note($value, SourceMap.Part.TEMPLATE_PARAMETERS, $angles); note($value, SourceMap.Part.TEMPLATE_CONSTRAINT, $required); }
  ;

capture[List<Expr.Capture> out] locals [boolean byReference, boolean isPack, Initializer init]
  : 'this' { $out.add(new Expr.Capture(span(), "this", true, false, null)); }
  | '*' 'this' { $out.add(new Expr.Capture(span(), "this", false, false, null)); }
  | ('&' { $byReference = true; })? ('...' { $isPack = true; })? { noteMeaning(); } identifier ('...' { $isPack = true; })?
    (initializer { $init = $initializer.value; declare.local($identifier.value, $isPack); })?
    { $out.add(new Expr.Capture(new Span(span().first(), previous(), $identifier.value.span().point()), $identifier.value.text(), $byReference, $isPack, $init)); }
  ;
