//! Word lists for classifying small talk, in lower case and without accents. A `*` ends a stem.
//!
//! A polite phrase that is missing here costs a player one more mail: an unknown line under an order
//! refuses it.

/// Greetings, thanks and farewells.
pub const COURTESIES: &str = "
    hi hello hey hiya howdy dear greetings morning afternoon evening night thanks thank thx ty ta
    cheers regards wishes best yours sincerely faithfully warmly respectfully bye goodbye luck
    please pls good great nice lovely enjoy happy merry love xx xoxo br kr rgds gl hf gg lol haha
    sorry apologies appreciated entschuldigung entschuldigt desole desolee pardon perdon scusate
    hallo moin servus guten gute liebe lieber danke dank gruss grusse gruesse gruessen grussen lg vg
    mfg tschuss tschuess gluck erfolg spass bitte schones schonen frohe frohes
    bonjour bonsoir salut merci cordialement cdlt amicalement amities salutations bises bonne bon
    svp stp
    hola buenos buenas gracias saludo saludos abrazo abrazos atentamente suerte
    ciao buongiorno buonasera grazie saluti ola obrigado obrigada cumprimentos abraco abracos
    hoi beste bedankt groet groeten groetjes mvg succes
    hej hei takk tack tak hilsen hilsener halsningar mvh kiitos terveisin moi
    czesc dzieki dziekuje pozdrawiam pozdrowienia ahoj diky
    привет спасибо удачи уважением ありがとう ありがとうございます よろしく よろしくお願いします 谢谢";

/// What follows one of these is no signature.
pub const GREETINGS: &str = "hi hello hey dear hallo bonjour salut hola hoi hej hei";

/// They may open a line, but after an order they could be part of it.
pub const ASSENTS: &str = "ok okay yes yep ja oui si orders order befehle ordres";

/// They count as one courtesy, whatever their words would mean alone.
#[rustfmt::skip]
pub const PHRASES: [&str; 46] = [
    "looking forward to this one", "looking forward to this", "no rush", "no hurry", "hope you all",
    "more later", "more soon", "see you later", "see you soon", "see you tomorrow", "see you",
    "talk later", "talk soon", "speak soon", "until next time", "next turn", "no worries",
    "no hard feelings", "take care", "have fun", "well played", "well done", "good move",
    "nice move", "good plan", "looking forward", "look forward", "for the wait", "for waiting", "for running this",
    "here we go", "let s go", "over to you", "that s all", "that is all", "hope you are",
    "hope all is", "bis bald", "bis dann", "bis spater", "bis morgen", "a bientot", "a plus",
    "hasta luego", "hasta pronto", "por favor",
];

/// They may stand beside a courtesy, and cannot be put together into a second thought.
pub const FILLERS: &str = "
    a an the and to for of in at with from all you your everyone everybody folks guys friends
    gentlemen gents ladies lords team there here many much very so lot again as always kind kindest
    warm truly have day week weekend holidays christmas easter new year game games fun well i am m
    my are is s it be may man win player us delay delays late slow reply response busy been
    patience reminder hosting running organising organizing advance turn humble obedient servant
    work had bit holiday
    alle allen zusammen leute vielen viele viel herzliche herzlichen freundliche freundlichen mit
    besten schone tag abend morgen wochenende euch dir und aus hier meine sind
    fur die verspatung spate antwort
    tous toutes bien beaucoup vous toi journee soiree chance et mes voici cordiales pour le du retard
    todos muchas un dias tardes noches cordial y el retraso per il ritardo mille cordiali tutti muito
    met vriendelijke hartelijke allemaal med vennlig venlig vanliga vanlig tusen mange alla sa mycket
    с всем";

/// They deny, put off, make conditional or take back.
pub const DOUBTS: &str = "
    no not nope nah never nevermind nvm nothing none cannot dont cant wont if unless until till when
    once provided providing assuming suppos* depend* condition* otherwise else or but except only
    though although however rather instead maybe perhaps possibl* probabl* might may could would
    should will ll later tomorrow tonight yet still before after wait* hold* hang stop* paus*
    cancel* undo* retract* withdr* revok* scratch* strike ignor* disregard* forget delet* skip
    mistak* wrong error typo oops whoops oh ah hmm* um actually edit* correct* updat* chang* mind
    second reconsider* think* thought* decid* undecided unsure tentativ* provisional* pending draft*
    example* test* try* jok* kidding jk just moment minute need* want* let back this these that those
    following below above suggest* propos* idea* option* alternativ* said says told wrote
    monday tuesday wednesday thursday friday saturday sunday
    nicht nein kein* noch doch aber nur wenn falls sofern oder vielleicht spater morgen wart* halt
    stopp storn* ignorier* vergiss korrektur nachtrag irrtum scherz zuruck entwurf
    non pas ne si sauf mais peut attend* annul* demain oubli* erreur finalement
    espera* pero todavia aun quiza* manana aspett* anzi forse nao
    niet nee wacht* ikke inte nej nei vent vanta nie нет не";

/// With a capital, these doubts may be people.
pub const FIRST_NAMES: &str = "will may";
pub const WEEKDAYS: &str = "monday tuesday wednesday thursday friday saturday sunday";
pub const DOUBTFUL_SIGNS: [char; 13] = [
    '❌', '❎', '✗', '✘', '✖', '⛔', '🚫', '🛑', '✋', '👎', '🤔', '⏳', '❓',
];

/// They open a line that was added on second thoughts.
pub const POSTSCRIPTS: &str = "
    ps pps nb edit update correction wait actually oops sorry scratch ignore disregard cancel undo
    hold nachtrag korrektur warte moment attends attendez espera";

/// They open a line that limits the one above.
pub const LIMITS: &str =
    "but only unless not no if provided except aber nur nicht nein doch wenn mais sauf pero";

/// Somebody is speaking, so the line is no label, and no order.
pub const TALK: &str = "
    i we you he she they me us him them it your my our is are was will this that for of later soon
    good well sorry hi hello hey dear thanks thank cheers regards best yours from hallo danke bonjour
    merci hei takk";
pub const PRONOUNS: &str =
    "i we you he she they me us him them it my your ich wir du ihr je nous tu vous";

/// "Sent from my iPhone" has one of each of the first two, and nothing but these three and names.
pub const SENDING: &str = "
    sent get download reacted gesendet versendet meinem herunterladen envoye obtenir telecharger
    enviado obtener inviato sendt skickat verstuurd verzonden wys* lahetetty отправлено";
pub const PROGRAMS: &str = "
    iphone* ipad* android* outlook galaxy samsung huawei xperia pixel blackberry smartphone* phone
    mobile handy tablet windows gmail yahoo proton* zoho gmx web aol thunderbird mail tuta* message";
pub const FOOTER_FILLERS: &str = "
    from my with via using on for the to your a secure email app device ios like heart laugh please
    excuse brevity any typos typo sorry diese nachricht wurde von mit der fur aus gerat de mon depuis avec pour a
    partir desde mi para do meu da dal mio per fra fran min for vanaf mijn met voor z mojego с";

/// Three of them make a company's disclaimer, or a mail server's warning.
pub const SMALL_PRINT: &str = "
    confidential* privileged recipient* addressee* intended sender* unauthori* prohibited disclos*
    attachment* virus* antivirus scanned checked email* mail external originated caution links
    organi* environment printing often learn liability registered vertraulich* empfanger* adressat*
    absender* irrtumlich unbefugt* destinataire* expediteur confidentiel* courriel destinatario*";

pub fn has(list: &str, word: &str) -> bool {
    let fits = |entry: &str| {
        entry
            .strip_suffix('*')
            .map_or(entry == word, |stem| word.starts_with(stem))
    };
    list.split_ascii_whitespace().any(fits)
}

pub fn has_any(list: &str, words: &[String]) -> bool {
    words.iter().any(|word| has(list, word))
}
