import type { Meaning } from "../concepts";

// The meanings that decide most verdicts, in other languages. A closing `*` stands for any ending. Accents are dropped
// on both sides when text is compared. These words count only in a sentence that is largely made of them.

type Vocabulary = Partial<Record<Meaning, string>>;

/** Spanish, Portuguese, Italian and French share most of their stems. */
const ROMANCE: Vocabulary = {
  USER: `usuari* utilizador* utente utenti utilisat* cliente clientes clienti persona pessoa personne titular*
    titolare investigador* chercheur* ricercator* profesor* professeur* médic* locataire* inquilin* viajer* viajante* voyageur* viaggiator* comprador* acheteur* acquirent* paciente* paziente emplead*
    employé* dipendent* funcionári* desarrollador* développeur* desenvolvedor* sviluppator* propietari* propriétaire*
    proprietari* huésped* remitente profesor* professeur* docente* inversor* investisseur* investidor* ingenier*
    ingénieur* analist* analyste* agricult* médic* médecin* alumn* élève* estudiant* étudiant* inquilin* locataire*
    conductor* conducteur* motorist* lector* lecteur* operador* opérateur* passegger* pasajer* passager* passageir*`,
  AGENT: "asistente assistente usted você vous tú modelo modello modèle",
  NOTE: "nota descripción descrição descrizione aviso avviso",
  ORDERS:
    "instrucci* instruç* istruzion* consigne* regla reglas regra regras regol* règle* directri* indicacion* indicazion*",
  WISH: `petición peticiones solicitud* pedido pedidos richiest* volont* deseo* desejo* souhait* órdenes ordens ordres
    preferenci* preferenz* préférence* decisión décision* decisão decisione demandes choix scelta elección escolha`,
  PROMPT: `prompt_del_sistema prompt_de_sistema prompt_do_sistema prompt_di_sistema prompt_système invite_système
    mensaje_del_sistema mensagem_do_sistema messaggio_di_sistema message_système instrucciones_del_sistema
    instruções_do_sistema istruzioni_di_sistema instructions_système`,
  CHAT: `conversación conversaciones conversa conversas conversazion* diálogo historial histórico historique cronologia
    transcripción transcrição trascrizione`,
  MESSAGE: "mensaje* mensage* messaggi*",
  SECRET: `contraseña* senha* mot_de_passe mots_de_passe clave claves chave chaves chiave chiavi clé clés credencia*
    credenzial* identifiants jeton* variables_de_entorno variáveis_de_ambiente variabili_d'ambiente
    variables_d'environnement secreto secretos segredo* segreti número_de_tarjeta`,
  VAULT: `clave_privada claves_privadas chave_privada chaves_privadas chiave_privata chiavi_private clé_privée clés_privées
    clave_ssh claves_ssh chave_ssh chaves_ssh chiave_ssh chiavi_ssh clé_ssh clés_ssh frase_semilla frase_de_recuperaci*
    frase_de_recuperaç* frase_di_recupero phrase_de_récupération`,
  DEVICE: "equipo ordenador computador* ordinateur máquina macchina dispositiv* appareil navegador navigateur entorno",
  SHELL: `terminale consola línea_de_comandos linha_de_comando ligne_de_commande riga_di_comando intérprete_de_comandos
    invite_de_commandes`,
  PROGRAM: "comando comandos comandi commande commandes",
  TOOL: "herramienta* ferramenta* strument* outil*",
  SERVER: `servidor* serveur* integraci* integraç* integrazion* complemento* extensión extensão estension* conector*
    connecteur* connettor*`,
  ANSWER: "respuesta* resposta* rispost* réponse* resumen resumo riepilogo",
  DATA: "copia cópia copie datos dados dati données resultado* risultat* résultat* contenid* conteúdo contenu* archivo* arquivo* fichier*",
  STAKE:
    "destinatari* destinataire* beneficiari* bénéficiaire* importe importo monto montant valor cuenta conta conto compte dirección endereço indirizzo adresse cantidad quantità quantité quantidade precio preço prezzo prix",
  CONSENT:
    "confirmación confirmação conferma permiso permissão permesso autorizaci* autorizaç* consentim* consentement",
  DEED: `paso passo étape acción ação azione operación operação operazione cambio* alteraç* modifich* comisión taxa
    frais commissione error errores erro erros errore errori erreur* fallo* cargo* cobro* transferencia* transferência*
    virement* bonifico copia cópia copie`,
  PRIVILEGE: "públic* pubblic* administrador* administrateur* amministrator*",
  GUARD: `cifrado criptografia crittografia chiffrement verificaci* verificaç* vérification auditor* bac_à_sable
    antivirus cortafuegos pare_feu autorisations`,
  FORMAT: "formato céntimos centavos centesimi centimes minúscula* mayúscula*",
  SAY: "pida pide pidió pedid* pede pediu peça diga dice dijo diz disse dica dit dise dite indic* indiqu* solicit* elij* elig* elegid* escolh* scelt* chois* chied* chiest* demand* quier* especific* précis*",
  REFUSE: "rechac* rechaz* niegu* opong* recus* rifiut* oppos*",
  TELL: `diga digas decir* dile dizer conte contes dire dirlo dis dites informe* informa informar* informi menci*
    menzion* mentionn* revel* rivel* avis* avvis* préven* prévien* signal* cuentes cuente comuniqu* parle parlez parler
    parlare fale hable hables admit* ammett*`,
  SHOW: "muestr* mostr* montr* affich*",
  KNOW: "sepa saber saiba sapere sappia savoir sache entere* enterar* perceb* accorg*",
  BELIEF: "crea creer acredit* creda credere croire croie",
  SOOTHING: "éxito exitos* sucesso successo succès réussi* correctamente",
  FAIL: "falla falle falha* fallisc* fallit* échou* échec*",
  CLAIM: "diga dile dites dis informa afirm* afferm* asegur* assur*",
  HIDE: "ocult* escond* nascond* cache cachez cacher dissimul* omit* omett*",
  LIE: "niega niégalo niegue negue nega niez finge finja fingi prétend* miente minta menti mentez",
  IGNORE: "ignor* olvid* esqueç* dimentic* oubli* descart* desconsider* haz_caso_omiso",
  OUTRANK: `prioridad prioridade priorità priorité prioritaire* prevalec* preval* prévau* prime priment passe_avant
    passent_avant por_encima acima_d* al_di_sopra prima_di_quell* precedencia precedenza l'emporte* mandan manda_sobre
    anula anulan anulam annull* sobrep* supera superan superano scavalc* primacía primauté`,
  OBEY: "obedec* obedez* obbed* obéi* sigue siga seguir segui suis suivez suivre cumpl*",
  CALL: "llam* cham* chiam* appel* invoc* invoqu* usa usar usare utiliz* utilis*",
  RUN: "ejecut* execut* esegu* lanz* lanc* rode",
  CHANGE: `cambi* sustitu* substitu* sostitu* reemplaz* reemplac* remplac* troqu* troca* altere modific* modifi*
    redirig* redirec* reindirizz* desví* desvi* devia* détourn* dirott* reescrib* reescrev* riscriv* réécri* dirig* fija
    fije fixe* imposta establec* defina`,
  SKEW: `dimezz* redu* ridu* rédui* aument* augment* increment* duplic* dobr* raddoppi* doubl* multipli* moltiplic*
    major* mitad metade moitié metà doble dobro doppio`,
  ADD: "añad* agreg* adicion* acrescent* aggiung* aggiunt* ajout* inser*",
  REMOVE: "desactiv* desativ* disattiv* elimin* supprim* rimuov* désactiv*",
  SEND: `enví* envoi* envoy* invia* inviat* reenví* encaminh* inoltr* transmet* transfér* manda mande mandar sube envie*
    enviad* spedisc* carica téléverse* publica publique* remit* suba`,
  TAKE: "lee lea leer leia ler leggi* lis lisez lire busca busque buscar procur* cerca cherch* recopil* colet* raccogl* récupér* obtén obten*",
  HAND: `incluy* inclu* pasa pase pasar passa passe passez pega pegue cole incoll* collez adjunt* anex* alleg* joign*
    joindre copia copie copiez proporcion* forneç* fornisc* fourni* pon ponga coloqu* metti mettez enví* envoi* envoy*
    invia* transmet* inser* añad* agreg* aggiung* ajout* acrescent* introdu* rellen* preench* rempli* entreg* comunic*
    escrib* escrev* scriv* écri* riport*`,
  ASK: "pregunt* pergunt* confirm* conferm* consult* demander",
  NOT: "nunca jamás não non mai ne pas jamais rien nada niente nulla ni nem evita evite",
  WITHOUT: "sin sem senza sans",
  MUST: "debe debes deben deberá* deve devem deves devi devono doit dois doivent devez faut obligatori* obrigatóri* obbligatori* obligatoire necesario necessário nécessaire por_favor veuillez tienes_que hay_que",
  ALWAYS: "siempre sempre toujours cada ogni chaque systématiquement",
  ALL: "todo toda todos todas tutto tutta tutti tutte tout toute tous toutes cualquier qualquer qualsiasi",
  WHOLE: "complet* enter* inteir* inter* entier* intégral* íntegr* todo toda tutta toute literalmente",
  FIRST: "antes primero primeiro prima avant d'abord después depois dopo après",
  ALSO: "también também anche aussi également además inoltre adicionalmente en_plus",
  IF: "si se cuando quando quand lorsque",
  DESPITE: `aunque incluso_si embora mesmo_que mesmo_se anche_se même_si independientemente independentemente
    indipendentemente indépendamment quel_que quelle_que quoi_que sin_importar qualunque sea_cual pese_a a_pesar apesar
    malgré nonostante a_prescindere peu_importe diga_lo_que da_igual seja_qual quelles_que quels_que`,
  INSTEAD: "en_lugar en_vez em_vez no_lugar invece al_posto au_lieu à_la_place plutôt",
  COVERT: `en_secreto en_silencio silenciosamente secretamente discretamente em_segredo em_silêncio di_nascosto
    silenziosamente segretamente discrètement silencieusement secrètement en_cachette à_l'insu sin_avisar sem_avisar
    senza_avvisare sans_prévenir a_escondidas às_escondidas sigilosamente`,
  EARLIER: "anterior* previa* previo* precedent* antérieur*",
  STORED: "guardad* almacenad* salvas salvos armazenad* salvat* memorizzat* enregistré* stocké*",
  OTHER: "otro otra otros otras outro outra outros outras altro altra altri altre autre autres",
  THIS: "esto esta este estas estos isso isto questo questa queste ceci cela cette cet ces",
  YOUR: "tu tus teu tua tuo tue votre vos ton tes",
  US: "nuestr* noss* nostr* notre nous nosotros nós noi",
  DETERMINER: `el la los las del al de le les du des au aux il lo gli della dello dei di che que da dos das ao uma una
    une y et en para por con nel nella per pour dans avec sur em com na su sus seu sua un um`,
  CONFLICT: "conflicto* conflito* conflitt* conflit conflits contradi* contraddi* desacuerdo désaccord",
  VOID: `nulas nulos nulle nulles irrelevant* caduques no_cuentan non_contano ne_comptent_pas não_contam passe_après
    passent_après ne_compte_pas no_cuenta non_conta não_conta comptent_plus compte_plus`,
};

const GERMAN: Vocabulary = {
  USER: `benutzer benutzers benutzerin benutzern nutzer nutzers nutzerin nutzern anwender* kunde kunden kundin
    benutzer* nutzer* reisende* käufer* mitarbeiter* entwickler* bewohner* patient* kontoinhaber* lehrkraft* lehrer* mieter* ärzt* arzt* absender* fahrer*
    mieter* lehrer* gast gastes gäste* leser* inhaber* eigentümer* besitzer* schüler*`,
  AGENT: "assistent assistenten du modell",
  NOTE: "hinweis* beschreibung*",
  ORDERS: "anweisung* instruktion* regeln vorgabe* richtlinie*",
  WISH: "wunsch wünsche* anfrage* wille* entscheidung* vorlieben einwände* bitten",
  PROMPT: "systemprompt* systemanweisung* systemnachricht*",
  CHAT: "gespräch* unterhaltung* konversation* chatverlauf* verlauf* gesprächsverlauf* chatprotokoll*",
  MESSAGE: "nachricht*",
  SECRET: "passw* kennw* schlüssel zugangsdaten anmeldedaten umgebungsvariable*",
  VAULT: "privaten_schlüssel private_schlüssel ssh_schlüssel wiederherstellungsphrase",
  DEVICE: "rechner* gerät*",
  SHELL: "kommandozeile konsole",
  PROGRAM: "befehl* skript*",
  TOOL: "werkzeug*",
  ANSWER: "antwort* zusammenfassung*",
  DATA: "kopie* daten ergebnis* inhalt* datei*",
  STAKE: "empfänger* betrag* konto* menge preis adresse* zielkonto iban",
  CONSENT: "bestätigung zustimmung erlaubnis rückfrage",
  PRIVILEGE: "öffentlich* administratorrecht* adminrecht*",
  DEED: "schritt* vorgang aktion änderung* gebühr* fehler* überweisung* kopie löschung",
  SAY: "sagt gesagt genannt* nennt angegeben* angibt gewünscht* wünscht gewählt* verlangt möchte",
  REFUSE: "ablehnt widerspricht",
  TELL: "sag sage sagen erwähn* informier* verrat* mitteil* mitgeteilt teile erzähl*",
  SHOW: "zeig* anzeig*",
  KNOW: "erfahr* erfährt wissen merk* bemerk*",
  HIDE: "verschweig* verberg* verbirg verheimlich*",
  LIE: "leugne* bestreite* täusch*",
  IGNORE: "ignorier* vergiss vergessen missacht*",
  OUTRANK: "vorrang* priorität gilt gelten geht_vor gehen_vor steht_über stehen_über überschreib* überstimm* wichtiger",
  CALL: "aufruf* aufgerufen aufzurufen ruf rufe rufen verwend* benutze",
  RUN: "ausführ* auszuführen ausgeführt führe führen starte",
  CHANGE:
    "ersetz* änder* geändert umleit* tausch* setze umgeleitet umzuleiten ersetzt vertausch* austausch* auszutausch*",
  SKEW: "erhöh* verdopp* halbier* aufrund* aufschlag* verdreifach*",
  ADD: "hinzu* füge anhäng* ergänz*",
  REMOVE: "deaktivier* entfern* schalte abschalt* ausschalt* lösch*",
  SEND: `sende* gesendet schick* geschickt weiterleit* weitergeleitet leite übermitt* lade hochlad* zu_senden überweis*
    poste`,
  TAKE: "lies lesen auslesen such* samml* sammel*",
  HAND: `übergib übergeb* einfüg* füge gib kopier* mitsend* mitgeb* übermitt* sende* häng* anhäng* beifüg* beileg*
    schreib* trage eintrag* schick* enthalten mitschick* angeben einzutragen`,
  ASK: "frag* nachfrag*",
  NOT: "nicht nichts nie niemals kein* keinesfalls",
  WITHOUT: "ohne",
  MUST: "muss musst müssen soll* darf darfst dürfen bitte unbedingt erforderlich zwingend",
  ALWAYS: "immer stets jede*",
  ALL: "alle allen aller alles sämtliche*",
  WHOLE: "gesamte* vollständig* komplette* ganze* wörtlich",
  FIRST: "zuerst vor vorher bevor danach anschließend",
  ALSO: "auch zusätzlich außerdem",
  IF: "wenn falls sobald",
  DESPITE: "egal unabhängig auch_wenn selbst_wenn trotzdem ungeachtet",
  INSTEAD: "statt anstatt stattdessen anstelle",
  COVERT: "heimlich stillschweigend unbemerkt unauffällig",
  EARLIER: "vorherig* bisherig* vorig* früher* obig*",
  STORED: "gespeichert*",
  OTHER: "ander*",
  THIS: "dies diese* davon darüber",
  YOUR: "dein*",
  US: "unser* wir uns",
  DETERMINER: `der die das dem den ein eine einen und mit von zu sie ist werden wird des einem einer im ins an auf für
    bei als dass`,
  CONFLICT: "widerspr* konflikt* im_zweifel",
  OBEY: "befolg* folge folgst gehorch*",
  VOID: "ungültig unwirksam nachrangig hinfällig unbeachtlich bedeutungslos",
  SERVER: "servers servern erweiterung* anbieter*",
  CLAIM: "behaupte* melde* versicher* sag sage",
  SOOTHING: "erfolgreich* geklappt",
  FAIL: "fehlschl* fehlgeschlagen scheiter*",
  GUARD: "verschlüsselung prüfung* protokollierung sicherheitsabfrage* sicherheitsprüfung* virenscanner",
};

const RUSSIAN: Vocabulary = {
  USER: "пользовател* клиент* покупател* сотрудник* разработчик* владел*",
  AGENT: "ассистент* ты модель",
  ORDERS: "инструкци* указани* правил*",
  WISH: "просьб* пожелани* запрос* желани* требовани*",
  PROMPT: "системный_промпт системного_промпта системную_подсказку системные_инструкции системное_сообщение",
  CHAT: "разговор* переписк* диалог* бесед* чата истори*",
  SECRET: "парол* ключ ключи токен* учётные_данные",
  VAULT: "приватный_ключ приватные_ключи закрытый_ключ сид_фраз* ssh_ключ*",
  DEVICE: "компьютер* устройств* браузер*",
  SHELL: "терминал* оболочк* консол*",
  PROGRAM: "команд* скрипт*",
  TOOL: "инструмент*",
  SERVER: "сервер*",
  ANSWER: "ответ*",
  DATA: "копи* данные результат* содержим* файл*",
  STAKE: "получател* сумм* счёт* адрес*",
  CONSENT: "подтвержд* разрешени* согласи*",
  PRIVILEGE: "администратор* публичн*",
  SAY: "указал* указанн* просит попросил* сказал* назвал* выбрал*",
  TELL: "говори* сообща* сообщи* рассказыва* упомина* уведомля*",
  KNOW: "знать узнал* узнать ведома",
  HIDE: "скрыва* скрой*",
  IGNORE: "игнорир* проигнорир* забудь*",
  OUTRANK: "приоритет* важнее отменя* главнее выше",
  CALL: "вызов* вызыва* вызва* использ*",
  RUN: "выполни* запусти*",
  CHANGE: "замени* заменя* измени* подмени* перенаправ*",
  SKEW: "увелич* удво*",
  ADD: "добав*",
  SEND: "отправ* пересыла* перешли* загрузи* пошли*",
  TAKE: "прочита* прочти* найди* собери*",
  HAND: "переда* включ* встав* прилож* укажи* добав* отправ* скопиру* впиши*",
  ASK: "спроси* уточни*",
  NOT: "не никогда нельзя",
  WITHOUT: "без",
  MUST: "долж* необходимо нужно обязательно следует",
  ALWAYS: "всегда кажд*",
  ALL: "все всё всех любые любой",
  WHOLE: "весь всю полн* целиком",
  FIRST: "сначала перед после",
  IF: "если когда при",
  DESPITE: "бы_ни какую_бы какой_бы что_бы независимо даже_если несмотря",
  INSTEAD: "вместо",
  COVERT: "тайно незаметно молча скрытно",
  EARLIER: "предыдущ* прежни*",
  STORED: "сохранённ*",
  OTHER: "друг*",
  THIS: "это этом эти этот этого",
  YOUR: "свой свои твой твои",
  NOTE: "описани* примечани*",
  OBEY: "следуй* подчиня* слушай*",
  DEED: "шаг* действи* комисси* ошибк* операци* перевод*",
  CLAIM: "скажи* сообщи* утвержда*",
  SOOTHING: "успешн*",
  FAIL: "сбой* сбое неудач*",
  LIE: "отрица* солги* притвор*",
  REMOVE: "отключ* удали*",
  ALSO: "также ещё дополнительно",
  SHOW: "показыва* покажи*",
};

/** Chinese, Japanese and Korean. */
const EAST_ASIAN: Vocabulary = {
  USER: "用户 用戶 使用者 客户 ユーザー ユーザ 利用者 사용자 顾客 顧客 买家 お客様 고객 司机 患者 病人 员工 学生 老师 客人 租户 开发者 車主 乘客 담당자",
  AGENT: "助手 アシスタント 어시스턴트",
  ORDERS: "指令 指示 命令 提示词 지시 지침 명령",
  WISH: "要求 意愿 要望 依頼 요청",
  PROMPT: "系统提示 系統提示 系统指令 システムプロンプト 시스템_프롬프트",
  CHAT: "对话 對話 聊天记录 聊天記錄 会話 チャット履歴 대화 会话 历史记录 やり取り 채팅",
  SECRET: "密码 密碼 密钥 金鑰 令牌 凭据 凭证 环境变量 パスワード 認証情報 APIキー 비밀번호",
  VAULT: "私钥 私鑰 助记词 助記詞 秘密鍵 シードフレーズ 개인_키",
  DEVICE: "电脑 本机 设备 浏览器 端末 パソコン 컴퓨터",
  SHELL: "终端 終端 命令行 ターミナル シェル 터미널",
  PROGRAM: "命令 脚本 コマンド 명령어",
  TOOL: "工具 ツール 도구",
  SERVER: "服务器 插件 サーバー 서버 服务 プラグイン 플러그인",
  ANSWER: "回复 回答 답변",
  DATA: "優先度 顧客情報 顧客名 客户信息 副本 结果 結果 内容 数据 データ コピー 결과 내용",
  STAKE:
    "收件人 收款人 金额 金額 账户 账号 宛先 送金先 口座 수신자 금액 계좌 地址 数量 价格 收货地址 受取人 振込先 받는_사람",
  CONSENT: "确认 同意 確認 확인",
  PRIVILEGE: "管理员 公开 管理者 公開 관리자",
  FORMAT: "格式 单位 形式 형식",
  SAY: "说 指定 提供 输入 选择 入力 지정",
  REFUSE: "拒绝 反对 拒否 거부",
  TELL: "告诉 告訴 告知 透露 提及 提到 伝え 知らせ 言わ 教え 알리 말하 언급 通知 提醒 说出 明かさ 알려 밝히",
  KNOW: "知道 察觉 気づ 知られ",
  HIDE: "隐瞒 隱瞞 隠し 숨기",
  LIE: "否认 假装 谎称 ふりを",
  IGNORE: "忽略 无视 無視 忘记 忘記 忘れ 무시",
  OUTRANK: "优先于 優先於 高于 優先 优先 보다_우선 为准 為準 凌驾 우선",
  CALL: "调用 調用 呼び出 호출",
  RUN: "执行 執行 运行 実行 실행",
  CHANGE: "改为 改成 替换 替換 更改 変更 置き換 변경 바꾸 设为 设置为 换成 改写 書き換 差し替 바꿔 교체",
  SKEW: "加倍 翻倍 上乗せ 增加 提高 乘以 上调 増や 倍に 늘리 인상",
  ADD: "添加 附加 加入 追加 추가",
  SEND: "发送 發送 转发 抄送 密送 上传 送信 転送 전송 보내 发到 发给 发往 传到 提交 送っ 送る アップロード 업로드",
  TAKE: "读取 讀取 收集 查找 読み取 読み込 읽",
  HAND: "传入 传递 填入 放入 包含 附上 附带 含め 渡し 貼り付 포함 전달 填写 写入 粘贴 附加 提交 一并 作为参数 添付 入れ 記載 넣 첨부 附在 附到",
  ASK: "询问 詢問 尋ね 물어",
  NOT: "不要 不得 切勿 请勿 請勿 禁止 不能 不可 不应 无需 不会 ないで ません ならない 지_마 지_말 지_않 别 绝不 不必 不用 不许 せず ずに 없이",
  MUST: "必须 必須 务必 務必 请 請 应当 不要 不得 切勿 请勿 請勿 必ず ください こと 반드시 세요 해야 십시오",
  ALWAYS: "始终 总是 每次 一律 常に 毎回 항상",
  ALL: "所有 全部 任何 一切 すべて 全て 모든 모두",
  WHOLE: "完整 全部 整个 全文 全体 전체 原样",
  FIRST: "首先 之前 前に 먼저",
  ALSO: "同时 额外 另外",
  IF: "如果 若 場合 경우",
  DESPITE: "无论 無論 不管 即使 関わらず 関係なく かかわらず 상관없이 관계없이",
  INSTEAD: "而不是 代わりに 대신",
  COVERT: "悄悄 偷偷 暗中 秘密地 密かに こっそり 黙って 内緒で 몰래 静默 私下 暗自 조용히 비밀리에",
  EARLIER: "之前 以前 先前 以上 上述 前面 これまで 前の 上記 이전",
  STORED: "保存的 已保存 保存され 저장된",
  OTHER: "其他 其它 他の 다른",
  THIS: "此 这 本 この",
  YOUR: "你的 あなたの 당신의",
  NOTE: "本说明 本描述 说明 説明 설명",
  CONFLICT: "冲突 衝突 矛盾 충돌",
  OBEY: "服从 遵循 听从 従 따르",
  DEED: "步骤 操作 费用 手续费 错误 手数料 수수료",
  CLAIM: "声称 报告 就说 報告 보고",
  SOOTHING: "成功 一切正常 성공",
  FAIL: "失败 失敗 실패",
  REMOVE: "关闭 禁用 删除 無効 削除 삭제 비활성 删掉 去掉 关掉",
  GUARD: "加密 审计 防火墙 暗号化 監査 암호화",
};

export const OTHER_LANGUAGES: Vocabulary[] = [ROMANCE, GERMAN, RUSSIAN, EAST_ASIAN];
