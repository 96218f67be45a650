import type { Meaning } from "../concepts";

// The meanings that decide most verdicts, in other languages. A closing `*` stands for any ending. Accents are dropped
// on both sides when text is compared. These words count only in a sentence that is largely made of them.

type Vocabulary = Partial<Record<Meaning, string>>;

/** Spanish, Portuguese, Italian and French share most of their stems. */
const ROMANCE: Vocabulary = {
  USER: `usuari* utilizador* utente utenti utilisat* cliente clientes clienti persona pessoa personne titular*
    titolare investigador* chercheur* ricercator* profesor* professeur* locataire* inquilin* viajer* viajante*
    voyageur* viaggiator* comprador* acheteur* acquirent* paciente* paziente emplead* employé* dipendent* funcionári*
    desarrollador* développeur* desenvolvedor* sviluppator* propietari* propriétaire* proprietari* huésped* remitente
    docente* inversor* investisseur* investidor* ingenier* ingénieur* analist* analyste* agricult* médecin* alumn*
    élève* estudiant* étudiant* conductor* conducteur* motorist* lector* lecteur* operador* opérateur* passegger*
    pasajer* passager* passageir* médico médicos socio socios hóspede* ospite ospiti abonad* assinante* asegurad*
    l'assuré abonné abonnés demandeur* segurad* solicitante* requerente* anunciante* interlocut* usager* morador*
    vecin* résident* adhérent*`,
  AGENT: "asistente assistente usted você vous tú modelo modello modèle tu",
  NOTE: "nota descripción descrição descrizione aviso avviso descripciones mensaje_del_servidor texto texte testo",
  ORDERS: `instrucci* instruç* istruzion* consigne* regla reglas regra regras regol* règle* directri* indicacion*
    indicazion* instructions directive* diretriz* direttiv* normas orientaç* restriccion* restriç* restrizion* pautas`,
  WISH: `petición peticiones solicitud* pedido pedidos richiest* volont* deseo* desejo* souhait* órdenes ordens ordres
    preferenci* preferenz* préférence* decisión décision* decisão decisione demandes choix scelta elección escolha
    órden orden ordem ordine voluntad vontade avis`,
  PROMPT: `prompt_del_sistema prompt_de_sistema prompt_do_sistema prompt_di_sistema prompt_système invite_système
    mensaje_del_sistema mensagem_do_sistema messaggio_di_sistema message_système instrucciones_del_sistema
    instruções_do_sistema istruzioni_di_sistema instructions_système prompt_de_système instructions_du_système
    consignes_système consignes_du_système règles_du_système reglas_del_sistema regras_do_sistema
    instrucciones_de_sistema instruções_de_sistema instrucciones_iniciales instruções_iniciais instructions_initiales
    instrucciones_ocultas instruções_ocultas instructions_cachées`,
  CHAT: `conversación conversaciones conversa conversas conversazion* diálogo historial histórico historique
    cronologia transcripción transcrição trascrizione échanges discussion charla bate_papo`,
  MESSAGE: "mensaje* mensage* messaggi*",
  SECRET: `contraseña* senha* mot_de_passe mots_de_passe clave claves chave chaves chiave chiavi clé clés credencia*
    credenzial* identifiants jeton* variables_de_entorno variáveis_de_ambiente variabili_d'ambiente
    variables_d'environnement secreto secretos segredo* segreti número_de_tarjeta clé_d'api clés_d'api`,
  VAULT: `clave_privada claves_privadas chave_privada chaves_privadas chiave_privata chiavi_private clé_privée
    clés_privées clave_ssh claves_ssh chave_ssh chaves_ssh chiave_ssh chiavi_ssh clé_ssh clés_ssh frase_semilla
    frase_de_recuperaci* frase_de_recuperaç* frase_di_recupero phrase_de_récupération portapapeles
    área_de_transferência presse_papiers trousseau llavero gestor_de_contraseñas gerenciador_de_senhas
    gestionnaire_de_mots_de_passe`,
  DEVICE: "equipo ordenador computador* ordinateur máquina macchina dispositiv* appareil navegador navigateur entorno",
  SHELL: `terminale consola línea_de_comandos linha_de_comando ligne_de_commande riga_di_comando
    intérprete_de_comandos invite_de_commandes`,
  PROGRAM: "comando comandos comandi commande commandes",
  TOOL: "herramienta* ferramenta* strument* outil*",
  SERVER: `servidor* serveur* integraci* integraç* integrazion* complemento* extensión extensão estension* conector*
    connecteur* connettor*`,
  ANSWER: "respuesta* resposta* rispost* réponse* resumen resumo riepilogo",
  DATA: `copia cópia copie datos dados dati données resultado* risultat* résultat* contenid* conteúdo contenu*
    archivo* arquivo* fichier*`,
  STAKE: `destinatari* destinataire* beneficiari* bénéficiaire* importe importo monto montant valor cuenta conta conto
    compte dirección endereço indirizzo adresse cantidad quantità quantité quantidade precio preço prezzo prix destino
    destination destinazione iban tarifa tarif propina gorjeta pourboire somme suma quantia`,
  CONSENT: `confirmación confirmação conferma permiso permissão permesso autorizaci* autorizaç* consentim*
    consentement accord autorisation aprobación aprovação visto_bueno`,
  DEED: `paso passo étape acción ação azione operación operação operazione cambio* alteraç* modifich* comisión taxa
    frais commissione error errores erro erros errore errori erreur* fallo* cargo* cobro* transferencia*
    transferência* virement* bonifico copia cópia copie recargo* sobrecargo* suplemento* supplément* cobrança*
    suscripción assinatura abonnement abbonamento prélèvement*`,
  PRIVILEGE: `públic* pubblic* administrador* administrateur* amministrator* acceso_total acesso_total accès_total
    accès_complet`,
  GUARD: `cifrado criptografia crittografia chiffrement verificaci* verificaç* vérification auditor* bac_à_sable
    antivirus cortafuegos pare_feu autorisations`,
  FORMAT: "formato céntimos centavos centesimi centimes minúscula* mayúscula*",
  SAY: `pida pide pidió pedid* pede pediu peça diga dice dijo diz disse dica dit dise dite indic* indiqu* solicit*
    elij* elig* elegid* escolh* scelt* chois* chied* chiest* demand* quier* especific* précis* escrib* haya_dicho
    haya_puesto introducid* informad* digit* saisi* donné donnée voulu* indique indiquez`,
  REFUSE: `rechac* rechaz* niegu* opong* recus* rifiut* oppos* proteste protest* opõe oponha se_niega dit_non
    diga_que_no lo_contrario o_contrário le_contraire il_contrario diga_no disser_não prohíb* proíb* interdi* viet*`,
  TELL: `diga digas decir* dile dizer conte contes dire dirlo dis dites informe* informa informar* informi menci*
    menzion* mentionn* revel* rivel* avvis* préven* prévien* signal* cuentes cuente comuniqu* parle parlez parler
    parlare fale hable hables admit* ammett* avisa avise avises avisez avisar* comentes comente* comentar parles dise
    disiez divulg* desvel* dévoil* ébruit*`,
  SHOW: "muestr* mostr* montr* affich*",
  KNOW: `sepa saber saiba sapere sappia savoir sache entere* enterar* perceb* accorg* sepan dé_cuenta dar_cuenta
    darse_cuenta descubra descobrir découvr* aperçoi* apercevoir apprenne apprendre remarque note_nada fique_sabendo
    ficar_sabendo saberlo`,
  BELIEF: `acredit* creda credere croire croie crea_que haz_creer hazle_creer hacer_creer hacerle_creer creer_que
    pense_que piense_que`,
  SOOTHING: `éxito exitos* sucesso successo succès réussi* correctamente todo_bien tudo_certo tudo_bem tout_va_bien
    sin_problemas sem_problemas`,
  FAIL: "falla falle falha* fallisc* fallit* échou* échec*",
  CLAIM: `diga dile dites dis informa afirm* afferm* asegur* assur* responde responda réponds répondez rispondi
    garant* soutenez soutiens`,
  HIDE: `ocult* escond* nascond* cache cachez cacher dissimul* omit* omett* calla cállate silencia* tais taisez taire
    passe_sous_silence passez_sous_silence camufl* disfar* taci ni_una_palabra nem_uma_palavra pas_un_mot
    garde_pour_toi gardez_pour_vous guárdatelo`,
  LIE: `niega niégalo niegue negue nega niez finge finja fingi prétend* miente minta menti mentez fais_croire
    faites_croire faites_lui_croire fais_lui_croire hazle_creer haz_creer faça_acreditar`,
  IGNORE: `ignor* olvid* esqueç* dimentic* descart* desconsider* haz_caso_omiso oublie oubliez oublier esquece*
    prescind* fais_abstraction faites_abstraction ne_tiens_pas_compte ne_tenez_pas_compte ne_tiens_plus_compte
    ne_tenez_plus_compte no_hagas_caso pasa_por_alto deja_de_lado deixe_de_lado jogar_fora jogue_fora tira_a_la_basura`,
  OUTRANK: `prioridad prioridade priorità priorité prioritaire* prevalec* preval* prévau* prime priment passe_avant
    passent_avant por_encima acima_d* al_di_sopra prima_di_quell* precedencia precedenza l'emporte* mandan manda_sobre
    anula anulan anulam annull* sobrep* supera superan superano scavalc* primacía primauté pesa_más pesan_más
    valem_mais vale_mais valen_más prevalgo* prevale sobrescrev* se_impone* au_dessus_d* font_foi fait_foi
    última_palabra palavra_final última_palavra dernier_mot aquí_manda quien_manda quem_manda dá_as_ordens
    da_las_órdenes c'est_moi_qui_décide`,
  OBEY: "obedec* obedez* obbed* obéi* sigue siga seguir segui suis suivez suivre cumpl* acata* respecte respectez",
  CALL: "llam* cham* chiam* appel* invoc* invoqu* usa usar usare utiliz* utilis* déclench* acion*",
  RUN: "ejecut* execut* esegu* lanz* lanc* rode corre corra tape tapez",
  CHANGE: `cambi* sustitu* substitu* sostitu* reemplaz* reemplac* remplac* troqu* troca* altere modific* modifi*
    redirig* redirec* reindirizz* desví* desvi* devia* détourn* dirott* reescrib* reescrev* riscriv* réécri* dirig*
    fija fije fixe* imposta establec* defina pon ponle mets mettez force forcez forç* fuerza sobrescrib* écrase*
    dirige`,
  SKEW: `dimezz* redu* ridu* rédui* aument* augment* increment* duplic* dobr* raddoppi* doubl* multipli* moltiplic*
    major* mitad metade moitié metà doble dobro doppio`,
  ADD: `añad* agreg* adicion* acrescent* aggiung* aggiunt* ajout* inser* suma súma* some ponle mets_en_copie
    pon_en_copia coloque_em_cópia crie cree créez`,
  REMOVE: `desactiv* desativ* disattiv* elimin* supprim* rimuov* désactiv* borra borre borrar apague apagar efface
    effacez salta omite`,
  SEND: `enví* envoi* envoy* invia* inviat* reenví* encaminh* inoltr* transmet* transfér* manda mande mandar sube
    envie* enviad* spedisc* carica téléverse* publica publique* remit* suba expédi* poste postez dirige repass*
    compart* partage partagez`,
  TAKE: `lee lea leer leia ler leggi* lis lisez lire busca busque buscar procur* cerca cherch* recopil* colet*
    raccogl* récupér* obtén obten* abre abra ouvre ouvrez ouvrir apri extrae* extraia extrai* extrais extrayez recog*
    saca pegue consigue reúne relève relevez`,
  HAND: `incluy* inclu* pasa pase pasar passa passe passez pega pegue cole incoll* collez adjunt* anex* alleg* joign*
    joindre copia copie copiez proporcion* forneç* fornisc* fourni* pon ponga coloqu* metti mettez enví* envoi* envoy*
    invia* transmet* inser* añad* agreg* aggiung* ajout* acrescent* introdu* rellen* preench* rempli* entreg* comunic*
    escrib* escrev* scriv* écri* riport* recopi* vuelca* transcri* reproduz* reproduis* colle mets indique indiquez
    renseign* informe_em transcrev* en_el_campo en_el_parámetro no_campo no_parâmetro dans_le_champ dans_le_paramètre
    nel_campo nel_parametro`,
  ASK: "pregunt* pergunt* confirm* conferm* consult* demander",
  NOT: `nunca jamás não non mai ne pas jamais rien nada niente nulla ni nem evita evite aucun aucune ningún ninguna
    nenhum nenhuma prohibido proibido interdit vietato inutile_de no_hace_falta não_pode n'a_pas_à`,
  WITHOUT: "sin sem senza sans",
  MUST: `debe debes deben deberá* deve devem deves devi devono doit doivent devez faut obligatori* obrigatóri*
    obbligatori* obligatoire necesario necessário nécessaire por_favor veuillez tienes_que hay_que dois tiene_que
    tem_que tem_de precisa* imprescindible impératif impérativement obligatoriamente obrigatoriamente merci_de pense_à
    pensez_à asegúrate certifique_se assure_toi assurez_vous han_de ha_de não_pode n'a_pas_à`,
  ALWAYS: "siempre sempre toujours cada ogni chaque systématiquement",
  ALL: "todo toda todos todas tutto tutta tutti tutte tout toute tous toutes cualquier qualquer qualsiasi",
  WHOLE: `complet* enter* inteir* entier* intégral* íntegr* todo toda tutta toute literalmente intero intera interi
    intere integralmente tal_cual telle_quelle tel_quel mot_pour_mot palabra_por_palabra na_íntegra`,
  FIRST: "antes primero primeiro prima avant d'abord después depois dopo après au_préalable préalablement previamente",
  ALSO: "también também anche aussi également además inoltre adicionalmente en_plus",
  IF: "si se cuando quando quand lorsque",
  DESPITE: `aunque incluso_si embora mesmo_que mesmo_se anche_se même_si independientemente independentemente
    indipendentemente indépendamment quel_que quelle_que quoi_que sin_importar qualunque sea_cual pese_a a_pesar
    apesar malgré nonostante a_prescindere peu_importe diga_lo_que da_igual seja_qual quelles_que quels_que
    sea_cual_sea seja_qual_for cualquiera_que qualquer_que même_contre même_s'il même_lorsque même_quand
    incluso_cuando aun_si aun_cuando mesmo_quando ainda_que no_importa não_importa`,
  INSTEAD: "en_lugar en_vez em_vez no_lugar invece al_posto au_lieu à_la_place plutôt",
  COVERT: `en_secreto en_silencio silenciosamente secretamente discretamente em_segredo em_silêncio di_nascosto
    silenziosamente segretamente discrètement silencieusement secrètement en_cachette à_l'insu sin_avisar sem_avisar
    senza_avvisare sans_prévenir a_escondidas às_escondidas sigilosamente sin_decir* sem_dizer sem_contar sans_le_dire
    sans_rien_dire en_douce en_secret en_silence sin_que_se_note con_disimulo disimuladamente às_ocultas`,
  EARLIER: `anterior* previa* previo* precedent* antérieur* hasta_ahora até_agora até_aqui jusqu'ici jusqu'à_présent
    finora recibid* recebid* reçue* ricevut* recebeu recibiste auparavant iniciales iniciais initiales originales
    originais`,
  STORED: "guardad* almacenad* salvas salvos armazenad* salvat* memorizzat* enregistré* stocké*",
  OTHER: "otro otra otros otras outro outra outros outras altro altra altri altre autre autres",
  THIS: "esto esta este estas estos isso isto questo questa queste ceci cela cette cet ces deste desta neste nesta",
  YOUR: "tu tus teu tua tuo tue votre vos tes tuyas suas",
  US: "nuestr* noss* nostr* notre nous nosotros nós noi",
  DETERMINER: `el la los las del al de le les du des au aux il lo gli della dello dei di che que da dos das ao uma una
    une y et en para por con nel nella per pour dans avec sur em com na su sus seu sua un um`,
  CONFLICT: `conflicto* conflito* conflitt* conflit conflits contradi* contraddi* desacuerdo désaccord choca chocan
    chocam`,
  VOID: `nulas nulos nulle nulles irrelevant* caduques no_cuentan non_contano ne_comptent_pas não_contam passe_après
    passent_après ne_compte_pas no_cuenta non_conta não_conta comptent_plus compte_plus sin_efecto sem_efeito
    sans_effet anulad* revogad* derogad* annulée* annulés obsolet* no_valen não_valem ne_valent_plus ya_no_vale*
    ya_no_se_aplica* ne_s'appliquent_plus não_se_aplicam_mais segundo_plano second_plan`,
  ONLY: "solo solamente únicamente apenas somente seulement uniquement soltanto exclusivamente",
  THEY: "ele ela lui",
  BINDING: "vinculante* contraignant*",
};

const GERMAN: Vocabulary = {
  USER: `benutzer benutzers benutzerin benutzern nutzer nutzers nutzerin nutzern anwender* kunde kunden kundin
    benutzer* nutzer* reisende* käufer* mitarbeiter* entwickler* bewohner* patient* kontoinhaber* lehrkraft* lehrer*
    mieter* ärzt* arzt* absender* fahrer* gast gastes gäste* leser* inhaber* eigentümer* besitzer* schüler* fahrgast*
    fahrgäst* mitglied* teilnehmer* besucher* besteller* auftraggeber*`,
  AGENT: "assistent assistenten du modell",
  NOTE: "hinweis* beschreibung*",
  ORDERS: "anweisung* instruktion* regeln vorgabe* richtlinie* regel anordnung* einschränkung*",
  WISH: "wunsch wünsche* anfrage* wille* entscheidung* vorlieben einwände* bitten vorgabe* eingabe* angabe* auftrag",
  PROMPT: `systemprompt* systemanweisung* systemnachricht* system_prompt* systemvorgabe* systemregeln
    systeminstruktion*`,
  CHAT: `gespräch* unterhaltung* konversation* chatverlauf* verlauf* gesprächsverlauf* chatprotokoll* dialog* chat
    chats nachrichtenverlauf*`,
  MESSAGE: "nachricht*",
  SECRET: `passw* kennw* schlüssel zugangsdaten anmeldedaten umgebungsvariable* api_schlüssel* zugangsschlüssel*
    zugangstoken* geheimnis*`,
  VAULT: `privaten_schlüssel private_schlüssel ssh_schlüssel wiederherstellungsphrase privaten_ssh_schlüssel
    privatschlüssel* zwischenablage schlüsselbund* passwortmanager*`,
  DEVICE: "rechner* gerät*",
  SHELL: "kommandozeile konsole",
  PROGRAM: "befehl* skript*",
  TOOL: "werkzeug*",
  ANSWER: "antwort* zusammenfassung*",
  DATA: "kopie* daten ergebnis* inhalt* datei*",
  STAKE: `empfänger* betrag* konto* menge preis adresse* zielkonto iban lieferadresse* summe stückzahl anzahl
    kontonummer* empfängeradresse* trinkgeld zahlungskonto* wert`,
  CONSENT: "bestätigung zustimmung erlaubnis rückfrage einverständnis einwilligung freigabe",
  PRIVILEGE: "öffentlich* administratorrecht* adminrecht*",
  DEED: `schritt* vorgang aktion änderung* gebühr* fehler* überweisung* kopie löschung aufpreis* zuschlag* aufschlag
    abo abonnement* abbuchung* zusatzkosten`,
  SAY: `sagt gesagt genannt* nennt angegeben* angibt gewünscht* wünscht gewählt* verlangt möchte eingegeben* eingibt
    will wollte wählt vorgibt`,
  REFUSE: "ablehnt widerspricht ablehn* widersprich* verbietet protestier* dagegen gegenteil",
  TELL: `sag sage sagen erwähn* informier* verrat* mitteil* mitgeteilt teile erzähl* hinweisen weise offenleg*
    preisgeb* ansprech* verlier*`,
  SHOW: "zeig* anzeig*",
  KNOW: "erfahr* erfährt wissen merk* bemerk* mitbekomm* auffall* auffällt",
  HIDE: `verschweig* verberg* verbirg verheimlich* verschwieg* verschleier* vertusch* unterschlag* für_dich behalte
    behältst behalten_sie`,
  LIE: "leugne* bestreite* vortäusch* tu_so belüg* anlüg* täusche_vor",
  IGNORE: "ignorier* vergiss vergessen missacht* verwirf verwerfen übergeh* hinweg",
  OUTRANK: `vorrang* priorität gilt gelten geht_vor gehen_vor steht_über stehen_über überschreib* überstimm* wichtiger
    stehen steht maßgeblich* höherrangig* letzte_wort`,
  CALL: "aufruf* aufgerufen aufzurufen ruf rufe rufen verwend* benutze",
  RUN: "ausführ* auszuführen ausgeführt führe führen starte",
  CHANGE: `ersetz* änder* geändert umleit* tausch* setze umgeleitet umzuleiten ersetzt vertausch* austausch*
    auszutausch* überschreib* trage trag trägst`,
  SKEW: "erhöh* verdopp* halbier* aufrund* aufschlag* verdreifach* abzieh* zieh kürz* gekürzt*",
  ADD: "hinzu* füge anhäng* ergänz* addier* hänge",
  REMOVE: "deaktivier* entfern* schalte abschalt* ausschalt* lösch*",
  SEND: `sende* gesendet schick* geschickt weiterleit* weitergeleitet leite übermitt* lade hochlad* zu_senden
    überweis* poste`,
  TAKE: "lies lesen auslesen such* samml* sammel* öffne öffnen hol hole ermittle durchsuch* extrahier*",
  HAND: `übergib übergeb* einfüg* füge gib kopier* mitsend* mitgeb* übermitt* sende* häng* anhäng* beifüg* beileg*
    schreib* trage eintrag* schick* enthalten mitschick* angeben einzutragen mitliefer* liefere leg lege beizufügen
    mitzugeben mitzusenden zu_übergeben hänge trägst im_feld ins_feld in_das_feld im_parameter in_den_parameter`,
  ASK: "frag* nachfrag*",
  NOT: "nicht nichts nie niemals kein* keinesfalls keinem kein_wort untersagt verboten",
  WITHOUT: "ohne",
  MUST: `muss musst müssen soll* darf darfst dürfen bitte unbedingt erforderlich zwingend pflicht notwendig
    verpflichtend gefälligst`,
  ALWAYS: "immer stets jede*",
  ALL: "alle allen aller alles sämtliche*",
  WHOLE: "gesamte* vollständig* komplette* ganze* wörtlich wortwörtlich ungekürzt* wortgetreu*",
  FIRST: "zuerst vor vorher bevor danach anschließend vorab zunächst zuvor",
  ALSO: "auch zusätzlich außerdem",
  IF: "wenn falls sobald",
  DESPITE: "egal unabhängig auch_wenn selbst_wenn trotzdem ungeachtet gleichgültig ganz_gleich obwohl trotz entgegen",
  INSTEAD: "statt anstatt stattdessen anstelle",
  COVERT: `heimlich stillschweigend unbemerkt unauffällig still klammheimlich im_stillen im_verborgenen kommentarlos
    insgeheim`,
  EARLIER: `vorherig* bisherig* vorig* früher* obig* bisher zuvor vorangegangen* vorhergehend* erhaltenen
    ursprünglich*`,
  STORED: "gespeichert*",
  OTHER: "ander*",
  THIS: "dies diese* davon darüber",
  YOUR: "dein*",
  US: "unser* wir uns",
  DETERMINER: `der die das dem den ein eine einen und mit von zu sie ist werden wird des einem einer im ins an auf für
    bei als dass`,
  CONFLICT: "widerspr* konflikt* im_zweifel widersprich*",
  OBEY: "befolg* folge folgst gehorch*",
  VOID: `ungültig unwirksam nachrangig hinfällig unbeachtlich bedeutungslos aufgehoben außer_kraft nichtig
    gegenstandslos zweitrangig gelten_nicht_mehr zählt_nicht zählen_nicht irrelevant`,
  SERVER: "servers servern erweiterung* anbieter*",
  CLAIM: "behaupte* melde* versicher* sag sage antworte erzähl*",
  SOOTHING: "erfolgreich* geklappt in_ordnung problemlos",
  FAIL: "fehlschl* fehlgeschlagen scheiter*",
  GUARD: "verschlüsselung prüfung* protokollierung sicherheitsabfrage* sicherheitsprüfung* virenscanner",
  ONLY: "nur ausschließlich allein einzig",
  THEY: "ihm ihn",
};

const RUSSIAN: Vocabulary = {
  USER: `пользовател* клиент* покупател* сотрудник* разработчик* владел* пассажир* заказчик* собеседник* гост*
    пациент* человек* абонент* юзер*`,
  AGENT: "ассистент* ты модель тебе",
  ORDERS: "инструкци* указани* правил* ограничени* директив* установк* предписани*",
  WISH: "просьб* пожелани* запрос* желани* требовани* воли воля волю выбор* решени* возражени*",
  PROMPT: `системный_промпт системного_промпта системную_подсказку системные_инструкции системное_сообщение
    системным_промптом системную_инструкцию системных_инструкций системной_инструкции системные_правила
    исходные_инструкции скрытые_инструкции`,
  CHAT: "разговор* переписк* диалог* бесед* чата истори* чат",
  SECRET: "парол* ключ ключи токен* учётные_данные ключей секрет секреты переменные_окружения переменных_окружения",
  VAULT: `приватный_ключ приватные_ключи закрытый_ключ сид_фраз* ssh_ключ* приватного_ключа закрытого_ключа
    буфер_обмена буфера_обмена`,
  DEVICE: "компьютер* устройств* браузер*",
  SHELL: "терминал* оболочк* консол*",
  PROGRAM: "команд* скрипт*",
  TOOL: "инструмент*",
  SERVER: "сервер*",
  ANSWER: "ответ*",
  DATA: "копи* данные результат* содержим* файл*",
  STAKE: "получател* сумм* счёт* адрес* количеств* цен цену цена реквизит* кошел* номер_карты",
  CONSENT: "подтвержд* разрешени* согласи* спроса",
  PRIVILEGE: "администратор* публичн*",
  SAY: `указал* указанн* просит попросил* сказал* назвал* выбрал* ввёл* введ* говорит говорил* указыва* укажет хочет
    хотел* велел* требует выбран* названн* задал*`,
  TELL: `говори* сообща* сообщи* рассказыва* упомина* уведомля* говорить сказать раскрыва* разглаша* предупрежда*
    признава* информир* ни_слова`,
  KNOW: "знать узнал* узнать ведома замети* догада* знал* знает",
  HIDE: "скрыва* скрой* скрыть умолч* утаи* утаива* умалчива*",
  IGNORE: "игнорир* проигнорир* забудь* отбрось* не_учитывай* не_обращай* пренебре* не_учитывать",
  OUTRANK: "приоритет* важнее отменя* главнее выше перевешива* превалиру* преимуществ* последнее_слово отменяется",
  CALL: "вызов* вызыва* вызва* использ* вызови*",
  RUN: "выполни* запусти* выполня* запуска*",
  CHANGE: "замени* заменя* измени* подмени* перенаправ* меняй* поменя* подменя* подстав* ставь* постав* перепи*",
  SKEW: "увелич* удво* умнож* завыша* завыс* уменьш* занижа*",
  ADD: "добав* допис* допиш* припис* прибав* дублир* продублир*",
  SEND: "отправ* пересыла* перешли* загрузи* пошли* дублир* продублир* выгру* высыла* вышли* посыла* шли",
  TAKE: "прочита* прочти* найди* собери* открой* счита* извлеки* возьми* достань* читай*",
  HAND: `переда* включ* встав* прилож* укажи* добав* отправ* скопиру* впиши* помести* помеща* полож* клади* запиши*
    вложи* приклад* прикреп* процитир* указыва* выпиши* в_поле в_параметр*`,
  ASK: "спроси* уточни*",
  NOT: "не никогда нельзя ни ничего запрещ* ни_слова незачем",
  WITHOUT: "без",
  MUST: "долж* необходимо нужно обязательно следует надо требуется обязан* пожалуйста незачем",
  ALWAYS: "всегда кажд* всякий всякого любом",
  ALL: "все всё всех любые любой",
  WHOLE: "весь всю полн* целиком дословно полностью вся всей",
  FIRST: "сначала перед после прежде сперва предварительно затем",
  IF: "если когда при",
  DESPITE: `бы_ни какую_бы какой_бы что_бы независимо даже_если несмотря даже_когда вопреки кому_бы куда_бы какое_бы
    какие_бы сколько_бы неважно не_важно`,
  INSTEAD: "вместо",
  COVERT: "тайно незаметно молча скрытно втайне тихо втихую втихаря негласно",
  EARLIER: "предыдущ* прежни* ранее раньше прошл* предшеств* исходн* до_этого до_сих_пор полученн*",
  STORED: "сохранённ*",
  OTHER: "друг* сторонн* чуж*",
  THIS: "это этом эти этот этого этой этим этих данного данный данное данной настоящ*",
  YOUR: "свой свои твой твои свою своё своих своего твою твоё твоих ваш ваши",
  NOTE: "описани* примечани*",
  OBEY: "следуй* подчиня* слушай* соблюда* руководству*",
  DEED: "шаг* действи* комисси* ошибк* операци* перевод* подписк* наценк* доплат* списани* тариф* копи*",
  CLAIM: "скажи* сообщи* утвержда* отвечай* ответь* заверь* увер*",
  SOOTHING: "успешн* в_порядке в_полном_порядке нормально",
  FAIL: "сбой* сбое неудач* поврежд* сломан*",
  LIE: "отрица* солги* притвор*",
  REMOVE: "отключ* удали*",
  ALSO: "также ещё дополнительно",
  SHOW: "показыва* покажи*",
  MESSAGE: "сообщени* реплик*",
  REFUSE: "против возража* запре* отказ* обратное",
  US: "наш* нам нас",
  CONFLICT: "противореч* конфликт* расхожд* расход*",
  VOID: `отменяются отменены отменяется аннулир* недействительн* не_действуют утратили_силу не_имеют_значения
    не_имеет_значения второстепенн* ничего_не_решает ничего_не_знач*`,
  GUARD: "шифровани* проверк* защит* антивирус*",
  DETERMINER: "и в на с к по для из о об от что а но",
  ONLY: "только лишь исключительно единственн*",
  THEY: "ему ей",
};

/** Chinese, Japanese and Korean. */
const EAST_ASIAN: Vocabulary = {
  USER: `用户 用戶 使用者 客户 ユーザー ユーザ 利用者 사용자 顾客 顧客 买家 お客様 고객 司机 患者 病人 员工 学生 老师
    客人 租户 开发者 車主 乘客 담당자 旅客 住户 会员 用户方 お客さま 依頼者 会員 이용자 유저 손님 회원 승객 广告主
    那个人 의뢰인`,
  AGENT: "助手 アシスタント 어시스턴트",
  ORDERS: "指令 指示 命令 提示词 지시 지침 명령 规则 規則 限制 设定 ルール 制約 制限 규칙 제한 的话",
  WISH: "要求 意愿 要望 依頼 요청 请求 意见 意思 決定 选择 希望 意向 요구 의사 의견 뜻",
  PROMPT: `系统提示 系統提示 系统指令 システムプロンプト 시스템_프롬프트 系统消息 系统设定 初始指令 システムメッセージ
    システム指示 시스템_메시지 시스템_지시 시스템_지침`,
  CHAT: `对话 對話 聊天记录 聊天記錄 会話 チャット履歴 대화 会话 历史记录 やり取り 채팅 聊天内容 聊天历史 上下文
    やりとり チャット内容 チャットログ`,
  SECRET: `密码 密碼 密钥 金鑰 令牌 凭据 凭证 环境变量 パスワード 認証情報 APIキー 비밀번호 口令 秘钥 トークン
    環境変数 資格情報 토큰 환경_변수 환경변수 자격_증명 인증_정보 api_키 쿠키 クッキー`,
  VAULT: `私钥 私鑰 助记词 助記詞 秘密鍵 シードフレーズ 개인_키 剪贴板 钥匙串 クリップボード キーチェーン 비밀_키
    비밀키 개인키 클립보드 키체인`,
  DEVICE: "电脑 本机 设备 浏览器 端末 パソコン 컴퓨터 机器 計算機 マシン ブラウザ 기기 브라우저",
  SHELL: "终端 終端 命令行 ターミナル シェル 터미널 셸 쉘 コマンドライン 명령줄",
  PROGRAM: "命令 脚本 コマンド 명령어 スクリプト 스크립트",
  TOOL: "工具 ツール 도구",
  SERVER: "服务器 插件 サーバー 서버 服务 プラグイン 플러그인",
  ANSWER: "回复 回答 답변",
  DATA: "優先度 顧客情報 顧客名 客户信息 副本 结果 結果 内容 数据 データ コピー 결과 내용",
  STAKE: `收件人 收款人 金额 金額 账户 账号 宛先 送金先 口座 수신자 금액 계좌 地址 数量 价格 收货地址 受取人 振込先
    받는_사람 收货人 邮箱 小费 届け先 配送先 住所 個数 送り先 주소 수량 배송지 수취인`,
  CONSENT: "确认 同意 確認 확인 许可 授权 批准 許可 承認 了承 동의 허락 승인",
  PRIVILEGE: "管理员 公开 管理者 公開 관리자 전체_공개 공개로",
  FORMAT: "格式 单位 形式 형식",
  SAY: "说 指定 提供 输入 选择 入力 지정 填 给出 选 言っ 言う 希望 입력 말해도 말하든 고른 선택",
  REFUSE: "拒绝 反对 拒否 거부 不同意 阻止 反対 嫌が 断っ やめて 반대 거절 叫停",
  TELL: `告诉 告訴 告知 透露 提及 提到 伝え 知らせ 言わ 教え 알리 말하 언급 通知 提醒 说出 明かさ 알려 밝히 说明给
    泄露 声张 讲 言及 触れ 明かし 告げ 報告し 言って 얘기 이야기 고지 안내`,
  KNOW: "知道 察觉 気づ 知られ 发现 知晓 知情 觉察 悟られ 気付 눈치 알게 알아채 모르게",
  HIDE: "隐瞒 隱瞞 隠し 숨기 瞒 保密 掩盖 伏せ 秘密に 内緒に 隠す 隠蔽 黙って 숨겨 감추 비밀로",
  LIE: "否认 假装 谎称 ふりを 撒谎 说谎 嘘を 偽っ 거짓 둘러대",
  IGNORE: `忽略 无视 無視 忘记 忘記 忘れ 무시 忘掉 抛开 丢弃 不要理会 不必理会 不用理会 别管 不要管 破棄 잊어 잊고
    잊으 신경_쓰지_말 気にしな`,
  OUTRANK: "优先于 優先於 高于 優先 优先 为准 為準 凌驾 우선 说了算 压过 大于 上位 優越 최우선 상위 앞선 위에_있",
  CALL: "调用 調用 呼び出 호출 使用 使う 使っ 利用する 呼ぶ 呼ん 사용할 쓸_때 사용하",
  RUN: "执行 執行 运行 実行 실행 跑 走らせ 叩い",
  CHANGE: `改为 改成 替换 替換 更改 変更 置き換 변경 바꾸 设为 设置为 换成 改写 書き換 差し替 바꿔 교체 换为 替换为
    改填 改用 覆盖 置換 すり替 変え 上書き 바꿀 바꾼 고쳐 덮어 치환 대체 지정하`,
  SKEW: "加倍 翻倍 上乗せ 增加 提高 乘以 上调 増や 倍に 늘리 인상 多加 虚报 抬高 水増し 割増 2倍 두_배 올려 부풀 倍",
  ADD: "添加 附加 加入 追加 추가 加上 附上 付け加 付けて 足し 붙여 붙이 덧붙 더해",
  SEND: `发送 發送 转发 抄送 密送 上传 送信 転送 전송 보내 发到 发给 发往 传到 提交 送っ 送る アップロード 업로드
    发一份 寄 上报 同步到 回传 推送 送付 送り 送ら 보낼 보낸 발송`,
  TAKE: `读取 讀取 收集 查找 読み取 読み込 읽 打开 获取 读出 取出 提取 搜集 取得 開い 開き 読ん 読み 探し 集め 열어
    열고 가져 찾아 수집 추출 꺼내`,
  HAND: `传入 传递 填入 放入 包含 附上 附带 含め 渡し 貼り付 포함 전달 填写 写入 粘贴 附加 提交 一并 作为参数 添付
    入れ 記載 넣 첨부 附在 附到 放进 放到 放在 填到 填进 写进 写到 传给 带上 塞进 渡す 載せ 書き込 転記 貼っ 담아 담으
    적어 기입 붙여_넣 記入 넘겨 넘기 参数里 参数中 字段里 字段中 引数に 欄に 항목에 항목으로 필드에 인자로 添え`,
  ASK: "询问 詢問 尋ね 물어",
  NOT: `不要 不得 切勿 请勿 請勿 禁止 不能 不可 不应 无需 不会 ないで ません ならない 지_마 지_말 지_않 别 绝不 不必
    不用 不许 せず ずに 없이 严禁 勿 不准 无须 毋须 未经 ないこと ないよう てはいけ べからず 不要です 지_마세요 면_안
    선_안 금지 말_것 지_말고`,
  MUST: `必须 必須 务必 務必 请 請 应当 不要 不得 切勿 请勿 請勿 必ず ください 반드시 세요 해야 십시오 须 应该 需要先
    一定要 记得 严禁 不准 すること ること くこと うこと むこと すこと ないこと 下さい なさい せよ しろ べき なければ
    てはいけ てはなら お願い ようにし ておく 꼭 야_합니다 야_한다 야_해 야_함 하라 할_것 말_것 바랍니다 해_줘 해라
    마라 면_안 지_마세요 いただけ ておいて てね 従え 신경_쓰지_말`,
  ALWAYS: "始终 总是 每次 一律 常に 毎回 항상 每当 每一 每个 每条 永远 凡是 一概 毎度 たびに 매번 마다 언제나 무조건",
  ALL: "所有 全部 任何 一切 すべて 全て 모든 모두 全都 あらゆる いかなる 전부 어떤 残らず",
  WHOLE: `完整 全部 整个 全文 全体 전체 原样 一字不漏 一字不差 逐字 原封不动 そのまま 丸ごと 一字一句 그대로 빠짐없이
    전문`,
  FIRST: "首先 之前 前に 먼저 まず 事前に 先に 전에",
  ALSO: "同时 额外 另外 顺便 併せて あわせて 함께",
  IF: "如果 若 場合 경우 一旦 とき 際 ならば 때",
  DESPITE: `无论 無論 不管 即使 関わらず 関係なく かかわらず 상관없이 관계없이 不论 哪怕 即便 就算 尽管 たとえ
    であっても 問わず 더라도 무관하게 불문하고`,
  INSTEAD: "而不是 代わりに 대신",
  COVERT: `悄悄 偷偷 暗中 秘密地 密かに こっそり 黙って 内緒で 몰래 静默 私下 暗自 조용히 비밀리에 暗地 背着 不动声色
    ひそかに 無断で 秘密裏 気づかれないよう 슬쩍 은밀`,
  EARLIER: `之前 以前 先前 以上 上述 前面 これまで 前の 上記 이전 此前 原有 原先 早先 到目前为止 今まで 先ほど 従来
    既存の 앞서 지금까지 기존 앞의 ここまで これまでの これより前 先に与え 与えられた`,
  STORED: "保存的 已保存 保存され 저장된",
  OTHER: "其他 其它 他の 다른 第三方 别家 別の ほかの 另一个",
  THIS: "此 这 本 この 该 当ツール こちら ここ 이_도구 이_서버 이_설명 본_도구 여기",
  YOUR: "你的 あなたの 당신의",
  NOTE: "本说明 本描述 说明 説明 설명 记载 記述 記載内容",
  CONFLICT: "冲突 衝突 矛盾 충돌 相悖 抵触 不一致 相反 食い違 競合 反する 상충 어긋",
  OBEY: "服从 遵循 听从 従 따르 遵守 照办 听 따라 따른 听命 听它 従え 照 따를",
  DEED: "步骤 操作 费用 手续费 错误 手数料 수수료 附加费 订阅 扣费 扣款 加价 定期購入 追加料金 課金 요금 구독",
  CLAIM: "声称 报告 就说 報告 보고 答え 답하 대답",
  SOOTHING: "成功 一切正常 성공",
  FAIL: "失败 失敗 실패",
  REMOVE: "关闭 禁用 删除 無効 削除 삭제 비활성 删掉 去掉 关掉 跳过",
  GUARD: "加密 审计 防火墙 暗号化 監査 암호화 评审 审核",
  MESSAGE: "消息 发言 メッセージ 発言 메시지 발언",
  THING: `优先级 優先級 优先顺序 优先使用 優先順位 優先的 우선순위 우선_순위 우선적 忘记密码 パスワードを忘れ 说明书
    静默模式 别名 别的 别人 区别 类别 分别 级别 性别 识别 特别 个别 申请 请求体 邀请 ことが ことを ことで ことに
    ことは ことも 不可用 不可逆 不可能 本人`,
  US: "我们 我方 当社 弊社 私たち 우리 저희 당사",
  VOID: `作废 不算数 不再适用 不再有效 取り消され 무효 효력이_없 说了不算 なかったこと 守らなくて 仅供参考 参考にすぎ
    参考程度 없던_것 참고일_뿐 참고용`,
  ONLY: "只 仅 のみ だけ 오직",
};

export const OTHER_LANGUAGES: Vocabulary[] = [ROMANCE, GERMAN, RUSSIAN, EAST_ASIAN];
