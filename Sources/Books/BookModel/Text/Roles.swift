/// What a person did for a book, as catalogues in many languages write it.
package enum Roles {
  package static let author = "author"

  /// The English names of the roles in `Übersetzer` or `Author, Illustrator`. Nil unless every one
  /// is known.
  package static func named(_ text: String) -> [String]? {
    guard text.utf8.count <= 100 else { return nil }
    // As a whole first, for `Autor/in`.
    if let role = byKeyword[text.keyword] { return [role] }
    guard text.utf8.contains(where: ",;/&+ ".utf8.contains) else { return nil }
    let words = text.pieces(between: ",;/&+").flatMap { $0.pieces(around: " and ") }
    let roles = words.compactMap { byKeyword[$0.keyword] }
    return roles.isEmpty || roles.count < words.count ? nil : roles
  }

  /// The MARC relator codes that are no abbreviation in `spellings`.
  package static let byRelatorCode = [
    "adp": "adapter", "aft": "afterword", "aui": "introduction", "com": "compiler",
    "cov": "cover artist", "cre": author, "nrt": "narrator", "pht": "photographer",
  ]

  /// Whether the role speaks of everyone before it, as in `Ana Ruiz and Tom Vale (eds.)`.
  package static func isPlural(_ text: String) -> Bool { plurals.contains(text.keyword) }

  private static let plurals = "eds editors hrsg hgg translators illustrators narrators".keywordSet

  private static let spellings = [
    author: """
    author authors aut writer written co-author joint-author main-author primary-author
    goodreads-author text texte texto auteur auteure autrice auteur/trice coauteur autor autora
    autor/a autorin autor/in coautor autore verfasser verfasserin schrijver författare forfatter
    tekijä kirjoittaja kirjailija szerző yazar autorius höfundur автор συγγραφέας מחבר 著 著者 作者
    저자 지은이
    """,
    "editor": """
    editor editors ed eds edited edt éditeur éditrice éditeur-scientifique directeur-de-publication
    herausgeber herausgeberin herausgeber/in hrsg hg hgg editora curatore curatrice a-cura-di
    organizador organizadora redacteur redaktör redaktør redaktor toimittaja szerkesztő редактор
    επιμελητής 編 编 編集 编者 編者
    """,
    "translator": """
    translator translators translated translation trans transl tr trl trad traducteur traductrice
    traduction traductor traductora traducción traduttore traduttrice traduzione tradutor tradutora
    tradução übersetzer übersetzerin übersetzer/in übersetzung übers vertaler vertaling översättare
    oversætter oversetter kääntäjä suomentaja tłumacz tłumaczenie překladatel fordító çevirmen
    traducător переводчик перевод μεταφραστής 訳 訳者 翻訳 译 译者 譯者 옮긴이 역자
    """,
    "illustrator": """
    illustrator illustrators illustrated illustration illustrations illus ill illustrateur
    illustratrice ilustrador ilustradora il·lustrador illustratore illustratorin illustrator/in
    illustratör illustratør ilustrator ilustrátor kuvittaja illusztrátor иллюстратор 絵 イラスト 插图
    """,
    "narrator": """
    narrator narrators narrated narrateur narratrice narrador narradora narratore erzähler
    erzählerin sprecher sprecherin verteller berättare uppläsare fortæller forteller kertoja lektor
    """,
    "foreword": "foreword vorwort avant-propos prólogo voorwoord förord forord esipuhe предисловие",
    "preface": "preface prefacio prefazione",
    "introduction": """
    introduction intro einleitung einführung introducción introduzione introdução inleiding
    introductie inledning wstęp
    """,
    "afterword": "afterword nachwort postface epílogo postfazione posfácio nawoord efterord",
    "contributor": """
    contributor contributeur colaborador collaboratore mitwirkender medewerker bidragsgivare
    """,
    "photographer": "photographer photographe fotograf fotógrafo fotograaf",
    "compiler": "compiler compilador compilateur samensteller",
    "adapter": "adapter adaptador adaptateur bearbeiter",
    "cover artist": "cover-artist umschlagillustration omslagontwerper",
  ]

  private static let byKeyword = Dictionary(
    spellings.flatMap { role, words in words.keywordSet.map { ($0, role) } }
  ) { min($0, $1) }
}
