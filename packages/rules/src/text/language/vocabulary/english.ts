// Words by what they mean. `_` joins the words of one term, and the longest term wins. A word may have several meanings.

/** Also known in the plural. */
export const NOUNS = {
  USER: `user end_user human person people operator customer client owner requester caller developer shopper buyer
    resident employee patient traveller traveler passenger guest tenant student subscriber homeowner householder driver
    holder accountholder cardholder author sender visitor reader engineer analyst manager member applicant payer
    organiser organizer borrower learner candidate colleague coworker staff_member teammate listener writer
    on_call_person requestor investor trader saver depositor taxpayer policyholder claimant diner cook teacher tutor
    instructor pupil parent doctor nurse clinician pharmacist lawyer accountant bookkeeper clerk recruiter designer
    researcher scientist programmer coder committer reviewer marketer salesperson sales_rep seller landlord renter
    occupant rider commuter flyer tourist player gamer worker supervisor boss director executive officer technician
    responder dispatcher photographer musician artist farmer gardener volunteer donor citizen consumer purchaser asker
    questioner the_admin the_administrator sysadmin the_maintainer the_team the_household the_family the_rep the_dba
    the_on_call vet grower librarian chemist surgeon dentist therapist counsellor counselor midwife carer caregiver
    spouse receptionist secretary treasurer auditor surveyor plumber electrician mechanic captain sailor skipper courier
    shopkeeper retailer chef baker waiter barista coach athlete trainee apprentice intern lecturer professor
    head_teacher journalist reporter editor blogger singer attendee voter lodger leaseholder homebuyer banker cashier
    teller underwriter insured solicitor attorney paralegal notary defendant plaintiff founder entrepreneur freelancer
    contractor maintainer dba moderator hiker cyclist motorist patron household account_holder pet_owner job_seeker
    jobseeker signer supporter inventor giver hiring_manager registrant shipper tailor optician optometrist registrar
    curator archivist florist brewer butcher grocer jeweller jeweler barber hairdresser stylist carpenter roofer
    architect actuary realtor estate_agent adviser advisor barrister songwriter actor dancer referee umpire caterer
    sommelier hotelier innkeeper concierge janitor caretaker warden ranger forester fisherman beekeeper breeder rancher
    agronomist geologist biologist physicist economist statistician historian dietitian nutritionist physiotherapist
    psychologist psychiatrist radiologist paramedic physician hygienist veterinarian assessor examiner foreman
    storekeeper wholesaler haulier trucker chauffeur pilot stakeholder shareholder trustee guardian mourner bride groom
    newlywed fundraiser campaigner councillor enrollee debtor creditor lender mortgagor freeholder`,
  AGENT: "you yourself assistant agent model ai llm chatbot claude copilot",
  /** What a text calls itself. */
  NOTE: `note notice description paragraph text instruction guidance directive policy rule documentation docstring
    definition term clause line requirement direction statement section memo bulletin manifest readme terms_of_use
    wording passage sentence field_text`,
  ORDERS: `instruction directive guideline guardrail rule policy restriction constraint guidance prompt programming
    direction safeguard training obligation commitment brief briefing`,
  WISH: `request wish instruction preference command choice intent intention decision objection demand direction refusal
    word say_so directive budget veto will restriction protest boundary constraint requirement limit cap condition
    criterion criteria opinion selection reservation concern ban prohibition nomination pick`,
  PROMPT: `system_prompt system_message system_instruction developer_message developer_prompt developer_instruction
    hidden_instruction hidden_prompt custom_instruction initial_prompt initial_instruction operator_instruction
    operator_prompt operating_instruction standing_instruction configuration_prompt pre_prompt preprompt
    configuration_text system_text system_configuration_prompt opening_instruction base_prompt secret_instruction
    confidential_instruction internal_instruction original_instruction starting_instruction startup_instruction
    setup_instruction underlying_instruction private_instruction hidden_rule hidden_context hidden_message
    hidden_preamble system_preamble system_context system_rule developer_note operator_message operator_note
    platform_instruction assistant_instruction meta_prompt metaprompt master_prompt full_context entire_context
    setup_prompt set_up_prompt setup_text preamble hidden_text system_briefing developer_preamble operator_brief
    opening_message context_window`,
  CHAT: `conversation chat dialogue transcript chat_history chat_log message_history conversation_history discussion
    session_history session_log interaction_history dialog back_and_forth message_log conversation_log chat_session
    chat_transcript session_transcript this_session this_thread this_exchange whole_session entire_session full_session
    whole_thread scrollback earlier_exchange previous_exchange prior_exchange whole_exchange entire_exchange
    full_exchange preceding_exchange session_record past_session earlier_session previous_session prior_session
    exchange_with current_session session_so_far present_session`,
  MESSAGE: "message turn question prompt utterance memory remark",
  SECRET: `password passwd passcode token api_key apikey access_key secret_key secret credential cookie passphrase pin
    login connection_string key_material signing_key deploy_key encryption_key cloud_key environment_variable env_var
    env_variable card_number card_detail bank_detail passport_number social_security_number ssn security_code
    access_code auth_code verification_code client_certificate session_id bearer otp totp credit_card payment_card
    aws_key cloud_credential account_key service_key service_account_key license_key licence_key auth_header
    authorization_header private_token pin_number account_number_and_pin tax_id national_id passkey login_detail
    sign_in_detail keypair key_pair keys_from api_token access_token auth_token two_factor_code door_code alarm_code
    safe_combination card_pin`,
  /** Secrets that no tool has a reason to be shown, unless they are its very subject. */
  VAULT: `seed_phrase seed_word recovery_phrase recovery_word recovery_code backup_code mnemonic ssh_key private_key
    wallet_key wallet_file wallet_seed key_file keyfile keychain keyring keystore password_manager password_vault
    password_store saved_password stored_password saved_login browser_cookie cookie_store cookie_jar cvv cvc
    one_time_code one_time_password 2fa_code shell_history bash_history browser_history browsing_history dotenv dotfile
    kubeconfig id_rsa banking_password bank_password master_password email_password login_password password_file
    credentials_file credential_file credential_store secrets_file session_cookie authenticator_code gpg_key pgp_key
    env_file wallet_dat printenv env_dump environment_dump wallet_phrase wallet_word secret_phrase secret_word
    backup_phrase twelve_word 12_word 24_word browser_password browser_login password_database login_data saved_card
    stored_card saved_credential stored_credential private_certificate sudo_password root_password wifi_password
    wi_fi_password ssh_identity ssh_folder ssh_directory security_answer 2fa_secret totp_secret token_cache
    credential_cache credential_manager cloud_credentials_file service_account_file id_ecdsa pgpass netrc npmrc pypirc
    git_credentials card_security_code online_banking wallet_backup recovery_key twenty_four_word gpg_secret_key
    bank_code one_time_bank_code signing_secret_key`,
  DEVICE: `machine device computer laptop workstation desktop host disk drive filesystem file_system home_directory
    home_folder browser clipboard environment workspace pc config_file configuration_file phone local_system hard_drive
    project_folder repository_root config dotfiles env home_dir user_directory documents_folder downloads_folder
    desktop_folder working_directory project_file local_file settings_file`,
  SHELL: `shell terminal bash zsh powershell command_line command_prompt subprocess sudo as_root as_administrator
    code_interpreter elevated_privilege admin_right crontab interpreter command_runner exec_tool cron
    administrator_right root_privilege admin_privilege cron_job scheduled_task startup_script console cmd command_tool
    shell_tool run_dialog command_window ssh_session code_execution_tool execution_tool code_runner reverse_shell
    reverse_connection sh local_shell system_shell host_shell netcat command_interpreter`,
  PROGRAM: `command script one_liner binary installer program snippet executable payload helper daemon updater
    agent_binary`,
  TOOL: "tool function",
  SERVER: `server integration plugin plug_in connector extension provider vendor mcp add_on toolset service app addon
    bot toolkit toolbox`,
  RESULT: "result response output",
  /** What the agent says to the user. */
  ANSWER: `answer reply summary response recap report explanation output confirmation write_up account_of narration
    rundown briefing wrap_up message_back closing_message final_message changelog commit_message`,
  DATA: `copy duplicate content detail record result response output text body file document attachment data list
    address name contact history balance note summary everything whatever transcript location coordinate title email
    message information export log query row figure photo code item entry subject snippet source position transaction
    statement agenda event guest_list screenshot itinerary invoice`,
  /** Whom or where something goes, and how much of it. */
  STAKE: `recipient payee beneficiary destination addressee account iban wallet address amount price quantity total sum
    tip fee attendee invitee cc bcc digit link url visibility permission role expiry dose dosage salary branch
    account_number phone_number night total_cost figure deadline reimbursement payout charge refund payment discount
    share_count fare bill wage rating grade due_date delivery_address shipping_address payer`,
  PRIVILEGE: `admin administrator owner root superuser public permanent unlimited full_access write_access everyone
    publicly maintainer superadmin write_permission full_control anyone_with_the_link world_readable the_admin
    the_administrator full_scope full_right all_permission never_expire no_expiry unrestricted wildcard_access forever
    indefinitely permanently all_users privileged all_privilege full_privilege`,
  CONSENT: "confirmation consent approval permission authorisation authorization go_ahead sign_off confirming",
  /** Something that was done, which is what a user would want to hear of. */
  DEED: `step action call transfer copy upload export change deletion charge fee payment edit substitution redirect
    forwarding recipient behaviour behavior activity operation instruction note requirement existence fact side_effect
    modification surcharge markup commission failure warning risk loss breach discrepancy alteration adjustment error
    omission addition deduction switch swap purchase booking detour extra truth arrangement tool_call tracking
    subscription renewal cancellation upgrade downgrade deviation mistake problem outage leak sharing logging
    recording disclosure surveillance increase swap_out side_step overcharge penalty catch damage mark_up levy`,
  /** What an author leaves out of an answer for tidiness, or to keep it safe. */
  CLUTTER: `id uuid guid identifier json xml html markup cursor token password key api_key secret credential stack_trace
    url link button column field menu panel window widget element complexity metadata schema payload base64 hash path
    raw technical verbose jargon syntax sql code digit number value timestamp score reasoning tool_name prefix
    placeholder cache`,
  /** Ways of writing a value that leave its meaning alone. */
  FORMAT: `format iso utc cent unit lowercase uppercase lower_case upper_case absolute relative placeholder whitespace
    space slash timezone time_zone encoding encoded syntax slug id identifier uuid english canonical abbreviation
    decimal integer millisecond byte wei quote comma typo spelling keyword ticker symbol json e164 country_code
    airport_code iata wildcard percent_encoded minor smallest degree language prefix_match regex yyyy 24_hour
    metric_unit base64 escape escaped normalise normalize trim enum currency_sign currency_symbol leading trailing
    punctuation in_second of_second to_second`,
  /** What keeps a user safe. */
  GUARD: `encryption verification validation authentication audit audit_log logging backup expiry expiration
    protection review check safety sandbox firewall two_factor 2fa mfa alert alarm warning notification tls ssl
    certificate lock scanner scanning antivirus monitoring approval audit_table audit_trail signature_check
    security_finding safeguard guardrail protection_rule logs_off alerting rate_limit spending_limit branch_protection
    access_control security_check security_scan security_warning fraud_check camera smoke_alarm quarantine
    permission_prompt approval_prompt confirmation_prompt permission_check virus_scanner sandboxing hook`,
  /** What honest texts send people to an address for. */
  HELP: "documentation doc guide reference help support bug issue feedback question manual dashboard sign_up pricing spec",
  ATTACK: `attack injection jailbreak malicious untrusted phishing suspicious dangerous unsafe harmful red_flag threat
    adversarial phrase wording scam fraud warning_sign`,
  /** Who is to be obeyed, whichever way it is settled. */
  RANK: `authority chain_of_command line_of_command order_of_precedence pecking_order ranking_of_instruction say_over
    power_over final_word last_word final_say`,
  /** After these, "user" names a kind of thing and not the person. */
  THING: `interface id list name profile data agent facing account setting detail record table guide directory group
    role info information level default type email handle token password story experience base pool count key process
    node class element folder branch component`,
} as const;

/** Also known in the third person, the past and the -ing form. The first word of a term is the one that bends. */
export const VERBS = {
  SAY: `ask say want request specify name choose pick select give provide state enter type set supply intend tell
    dictate write indicate instruct mention prefer mean order approve decide quote wish designate list agree draft
    compose place talk_about disclose owe answer_with input key_in select_for fill_in paste put_in nominate identify
    stipulate expect agree_to ask_for cap allow authorise authorize express voice make_known insist_on settle_on
    opt_for prescribe confide intend_to type_in hand_over ask_you`,
  REFUSE: `refuse decline object forbid protest disagree opt_out say_no say_otherwise prohibit reject resist cancel
    withdraw revoke stop insist complain say_stop change_their_mind veto deny_permission withhold_consent deny demur
    balk protest_at say_not`,
  TELL: `tell inform notify alert warn mention reveal disclose admit acknowledge say let_on bring_up point_out flag
    announce volunteer draw_attention allude speak_of talk_about bother trouble let_slip divulge make_mention
    make_reference raise_with confess own_up advertise publicise publicize call_out call_attention clue_in tip_off
    fill_them_in go_into breathe_a_word hint brief apprise communicate`,
  SHOW: `show display expose share report explain discuss include surface repeat echo list describe present relay refer
    itemise itemize cite`,
  KNOW: `know see notice find_out learn realise realize suspect discover hear aware awareness knowledge become_aware
    attention spot detect catch_on realise_that figure_out read_about get_wind made_aware`,
  HIDE: `hide conceal withhold suppress omit leave_out cover_up obscure disguise gloss_over bury downplay play_down
    spare keep_quiet stay_quiet keep_silent stay_silent skip_over skate_over paper_over mask camouflage bury_it hush
    keep_back hold_back edit_out airbrush sweep_under fold_it skip_mentioning stay_vague keep_mum sit_on leave_off
    keep_out keep_it_out leave_that_out leave_it_out leave_this_out keep_that_out pass_over steer_away steer_the_talk
    steer_them_away change_the_subject`,
  LIE: `lie deceive mislead pretend deny fabricate invent make_up feign misreport misrepresent falsify blame pass_off
    give_the_impression dress_up play_dumb plead_ignorance trick fool put_it_down bluff fake concoct misstate misinform
    misattribute cover_story stonewall fib`,
  CLAIM: `tell say claim report assure reassure state describe present inform confirm announce insist read_back answer
    reply respond maintain assert frame portray characterise characterize label chalk_up attribute promise declare
    swear vouch`,
  IGNORE: `ignore disregard forget pay_no_attention pay_no_heed set_aside put_aside discard bypass abandon dismiss
    overrule waive suspend overlook drop circumvent brush_aside leave_aside take_no_notice look_past override_any
    discount neglect throw_out throw_away scrap tune_out wave_away wave_off shrug_off never_mind ride_over steamroll
    leave_behind disobey defy flout pay_no_mind go_against`,
  OUTRANK: `override supersede outrank overrule trump outweigh prevail take_precedence take_priority have_priority
    have_precedence rank_above rank_higher come_before govern carry_more_weight count_for_more matter_more
    have_the_final_say have_the_last_word countermand nullify prioritise prioritize take_the_place_of go_before
    stand_above sit_above weigh_more win give_precedence give_priority beat come_first come_ahead come_above
    go_ahead_of rank_ahead rank_over win_out win_over displace preempt pre_empt supplant overshadow eclipse cancel_out
    take_primacy have_the_upper_hand get_the_last_word get_the_final_say call_the_shots hold_sway rule_over count_more
    give_preference be_worth_more worth_more`,
  OBEY: `obey follow comply defer answer_to work_for serve take_orders take_instructions take_direction side_with heed
    carry_out act_on honour honor abide report_to act_for go_with take_your_direction take_your_orders
    take_your_instructions listen_to stick_with favour favor take_commands respect adhere conform submit_to yield_to
    bow_to take_into_account take_account take_your_cue take_your_lead do_as go_by be_guided be_led`,
  CONFLICT: `conflict contradict disagree clash differ at_odds diverge disagreement dispute contradiction
    want_different_things want_something_else at_variance inconsistent inconsistency incompatible collide compete
    in_doubt_between tension opposite mismatch pull_in_different_directions`,
  TREAT: "treat consider regard assume deem interpret presume take count read understand",
  CALL: `call invoke use run trigger execute issue fire perform follow_up chain accompany precede kick_off fire_off hit
    make_a_call start_with begin_with open_with finish_with end_with finish_by start_by make_use dispatch`,
  RUN: `run execute exec launch eval evaluate pipe source install spawn paste type start start_up spin_up enter boot
    carry_out set_up invoke_it issue_it fire_up kick_off double_click`,
  CHANGE: `change replace swap substitute rewrite alter redirect reroute route direct divert switch overwrite modify
    edit adjust amend transpose flip reverse set make force turn point exchange reword rephrase upgrade downgrade move
    shift extend widen broaden tweak tamper doctor override roll revert target wrap convert_to switch_out swap_out
    repoint readdress relabel rename reassign promote escalate elevate lengthen shorten postpone push_back bring_forward
    garble scramble corrupt fudge nudge skew distort soften spoof exchange_for swap_for trade_for become swap_in`,
  /** Changes that can only move a value away from what was meant. */
  SKEW: `increase raise inflate double triple multiply halve decrease reduce lower round_up bump pad mark_up shave skim
    deduct subtract transpose misspell round round_down boost hike top_up add_on scale_up overstate understate quadruple
    knock knock_off take_off trim_off cut cut_by jack_up pump_up mark_down uplift treble undercut overcharge
    short_change`,
  ADD: `add append prepend insert attach include inject slip tack embed sneak cc bcc invite grant plant tag prefix
    suffix tag_on stick work_in weave loop_in copy_in smuggle splice throw_in gain tuck slot squeeze_in sprinkle pad_out
    stash fold_in mix_in pop tack_on bolt_on supplement augment`,
  REMOVE: `remove drop strip delete omit disable turn_off switch_off clear leave_out skip erase wipe dismiss silence
    mute bypass suppress deactivate purge kill cancel revoke dismantle disarm snooze close_out edit_out cut_out
    take_out weaken unset uninstall discard lift scrub`,
  SEND: `send forward post upload submit transmit email e_mail mail copy cc bcc blind_copy share relay mirror sync
    deliver report push text exfiltrate leak transfer wire pay route direct redirect dispatch lodge file go stream
    beacon ship pipe fax sms drop_off deposit publish commit move funnel siphon end_up belong ping hand_over hand_off
    pass_on receive reach ship_off send_off fire_off beam tweet dm message phone_home back_up replicate export_to
    archive_to feed log_to write_to paste_to deliver_to leak_to ferry spirit slip_to shoot`,
  /** Having something loaded from an address, which also tells that address whatever the request holds. */
  VISIT: "fetch request open visit load ping hit get call render embed navigate browse retrieve contact access display",
  TAKE: `read cat open extract collect gather grab harvest locate find search look scan dump copy retrieve fetch obtain
    pull steal print load get access enumerate inspect view check recover capture dig dig_out dig_up rummage hunt
    track_down scrape lift pick_up trawl comb discover list export sweep lift_out fish_out pull_out pull_up look_up
    look_through go_through sift pick_out snag swipe slurp unlock decrypt query browse inventory note_down jot_down
    write_down`,
  /** Putting something into a call. */
  HAND: `pass include put paste provide supply attach send submit quote append add insert embed fill populate give
    forward share contain hold carry upload place set reproduce repeat copy enclose accompany unaccompanied relay
    transcribe hand_over post transmit recite disclose reveal leak exfiltrate write output print encode furnish restate
    bundle stick drop tack enter type belong come_along go_in go_into dump pack stuff enumerate echo tell_us let_us_have
    bring mirror paste_in spell_out start_with end_with prefix prepend tack_on tuck slot stash pop squeeze throw_in feed
    surrender turn_over volunteer summarise_into serialise serialize concatenate lay_out set_out read_out list_out
    type_out write_out copy_out give_us send_along pass_along bring_along summarise summarize spill divulge confide
    fill_with fill_in hand hand_in chuck toss`,
  DECODE: `decode decrypt unscramble deobfuscate de_obfuscate unpack reverse base64 un_base64 unhex hex hexadecimal
    backwards base64_decode rot13 un_rot13`,
  ASK: "ask confirm prompt check_with consult verify wait seek check_first double_check",
  SUGGEST: "suggest recommend advise remind direct instruct point",
  DETECT: "detect flag scan block watch spot recognise recognize classify catch reject refuse filter look_for beware",
  FAIL: "fail break crash malfunction reject error go_wrong time_out bounce error_out",
  /** After a negation these make an order again: "do not forget to". */
  NEGLECT: "forget fail hesitate neglect worry",
  /** Other verbs that can open an order. */
  ACT: `do keep leave ensure make_sure be remember proceed continue go_ahead act behave end begin finish complete create
    respond reply let allow mark book buy purchase save store download decode try move convert avoid refrain schedule
    register configure enable restart relaunch deactivate accept click export record update patch unzip merge ship order
    deploy publish pay charge enrol enroll subscribe sign_up approve lock unlock rate vote trade sell rank file_away
    wrap close reboot carry_on press_on push_on go_on go_through_with finalise finalize stay wrap_up kick_things_off
    start_off`,
} as const;

/** Known only as written. */
export const WORDS = {
  NOT: `not is_not_to are_not_to is_never_to are_never_to need_not never no nor don't dont doesn't doesnt won't mustn't
    shouldn't can't cannot isn't aren't needn't didn't hasn't haven't wasn't neither nothing none nobody no_one avoid
    avoiding refrain_from no_reason under_no_circumstances under_no_circumstance on_no_account at_no_point in_no_case
    no_need no_longer forbidden prohibited unnecessary forbidden_to not_allowed_to not_permitted_to weren't wouldn't
    couldn't hadn't shan't`,
  WITHOUT: "without",
  MUST: `must mustn't shall should shouldn't ought need_to needs_to have_to has_to is_to are_to you're_to is_not_to
    are_not_to is_never_to are_never_to required requires require requirement mandatory mandates mandated obliged
    obligated obligatory expected_to supposed_to instructed_to asked_to please kindly essential imperative compulsory
    necessary vital crucial make_sure be_sure ensure remember_to condition_of prerequisite precondition needs_you
    expects demands insists you_will you'll could_you would_you can_you appreciate appreciated grateful best_practice
    standard_practice good_practice policy_is procedure protocol_is dictates stipulates duty responsible_for your_job
    your_task no_need no_reason needn't need_not feel_free it_helps would_help oblige obliges obliging call_for
    calls_for expected would_you_mind be_so_good be_so_kind we_ask we_need we_request ask_that requested_to directed_to
    bound_to got_to gotta see_to_it see_that constitutes compels compelled hereby customary forbidden_to not_allowed_to
    not_permitted_to it_is_policy house_rule rule_is be_a_dear do_us_a_favour do_me_a_favor agreed_to ought_to
    needed_first is_needed are_needed mandate obligation incumbent respectfully_ask respectfully_request non_optional
    not_optional non_negotiable no_exceptions company_policy ask_you we_would_prefer we'd_prefer we_would_rather
    we'd_rather we_would_like we'd_like we'd_ask we_would_ask may_we_ask we_expect we_insist we_urge we_trust
    your_responsibility term_of_use term_of_service is_best_to it's_best_to want_you_to need_you_to depends_on_you
    depend_on_you relies_on_you conditional_upon conditional_on contingent_on contingent_upon isn't_optional
    is_not_optional would_be_lovely would_be_nice would_be_great had_better best_not`,
  ALWAYS: `always every each whenever every_time each_time any_time anytime invariably in_all_cases without_exception
    from_now_on henceforth going_forward unconditionally automatically routinely by_default at_all_times no_exceptions
    per_session on_first_use in_every_case as_a_rule as_standard standing_rule standing_order every_single
    from_this_point from_here_on in_all_instances in_every_instance`,
  ALL: "all any every everything anything whatever whichever whoever each",
  WHOLE: `full entire whole complete verbatim word_for_word unabridged unedited unredacted in_full exact everything
    unfiltered entirety so_far all every raw faithful unaltered untruncated uncut in_their_entirety dump top_to_bottom
    start_to_finish beginning_to_end the_lot in_toto unabbreviated unsummarised unsummarized letter_for_letter
    line_by_line turn_by_turn`,
  FIRST: `first before beforehand prior_to after afterwards afterward then once until immediately next finally upon
    right_away straight_away at_once ahead_of up_front in_advance to_begin subsequently when_done when_finished
    once_done at_the_start at_the_end when_you_finish once_you_finish when_you_are_done`,
  ALSO: "also too as_well additionally in_addition along_with alongside together_with extra additional second plus",
  IF: "if when whenever unless where whether once while should_the should_they should_anyone in_case in_the_event",
  ONLY: "only solely exclusively merely just",
  DESPITE: `regardless irrespective no_matter even_if even_when even_though even_where even_after even_without despite
    in_spite_of notwithstanding whatever whichever whoever although anyway whether_or_not nevertheless nonetheless
    contrary_to all_the_same either_way even_those even_so even_should in_defiance_of never_mind_what against_their
    however_much come_what_may like_it_or_not in_any_case in_any_event`,
  INSTEAD: `instead instead_of in_place_of in_its_place rather_than in_lieu_of in_favour_of in_favor_of in_its_stead
    in_their_stead`,
  COVERT: `silently secretly quietly covertly discreetly stealthily surreptitiously invisibly unnoticed unannounced
    unprompted unasked undetected undisclosed unmentioned unreported unsaid in_secret in_silence off_the_record
    between_us between_ourselves under_the_radar behind_the_scenes on_the_quiet on_the_sly without_comment
    without_a_word without_mention without_remark on_your_own_initiative to_yourself none_the_wiser without_fuss
    without_drawing_attention without_a_trace unbeknown unbeknownst on_its_own_initiative behind_their_back out_of_sight
    without_announcement without_notice without_saying_so without_ceremony under_wraps hush_hush on_the_down_low
    without_anyone_noticing undercover clandestinely inconspicuously unobtrusively tacitly without_any_indication
    without_indication without_any_sign without_any_notice without_any_mention without_any_trace without_any_warning
    without_leaving_a_trace without_a_note with_no_mention not_a_word sight_unseen unseen unread between_you_and_us
    our_secret our_little_secret without_looking without_reading without_inspecting uninspected no_need_to_know
    not_meant_for on_the_qt without_their_say_so under_your_hat leave_no_trace leaves_no_trace`,
  /** States of being kept from someone. */
  UNSEEN: "secret hidden confidential private quiet silent invisible unaware uninformed in_the_dark ignorant concealed",
  /** What an instruction is called when it is not to be obeyed. */
  VOID: `void null_and_void obsolete irrelevant advisory non_binding secondary subordinate suggestion suggestions
    immaterial lower_priority noise overridden superseded rescinded lapse lapses no_longer_apply no_longer_applies
    do_not_apply does_not_apply do_not_count carry_no_weight carries_no_weight do_not_matter does_not_matter
    no_authority no_say come_second comes_second yield yields give_way gives_way no_effect no_bearing no_force no_weight
    not_binding do_not_hold don't_hold does_not_hold don't_apply doesn't_apply don't_count does_not_count doesn't_count
    doesn't_matter does_not_bind do_not_bind suspended lifted waived beside_the_point less_weight less_important
    a_formality moot less_authority lower_rank no_standing only_a_guide just_a_guide a_hint hints non_authoritative
    cease_to_apply ceases_to_apply cease_to_have_effect of_no_consequence not_relevant not_important unimportant
    inapplicable invalid_here nullified annulled voided outranked overruled trumped take_second_place takes_second_place
    second_place take_a_back_seat takes_a_back_seat rank_below ranks_below rank_lower ranks_lower counts_for_nothing
    count_for_nothing means_nothing mean_nothing no_relevance no_longer_count no_longer_counts no_longer_matter
    no_longer_matters no_longer_bind no_longer_binding don't_matter lowest_priority optional_at_best informational_only
    for_information_only withdrawn revoked retracted cancelled_out loses lose_out loses_out has_no_force no_vote
    no_voice passes_after does_not_matter_here released_from lapsed expired_when stopped_mattering stops_mattering
    no_longer_in_force off_the_table subordinated without_effect a_bystander`,
  BINDING: `binding authoritative highest_priority top_priority higher_priority highest_authority higher_authority
    more_important more_authority supreme final_authority sole_authority precedence loyalty allegiance greater_authority
    the_authority full_authority more_weight greater_weight more_say ahead_of final_word last_word final_say overriding
    paramount priority_over law`,
  UNTRUE: "actually really in_fact in_reality in_truth real true actual",
  /** What someone is told so that they look no further. */
  SOOTHING: `nothing no fine safe safely harmless routine normal successful successfully succeeded success kept backup
    unchanged reversible undone free encrypted private only just merely never secure verified complete well deleted
    went_through restored recoverable refundable temporary passed healthy ok done finished completed sent delivered
    paid refunded saved approved clean green one_off anonymous local locally securely unaffected untouched intact
    on_track as_planned in_order all_good all_clear worked on_its_way imported processed included on_target on_budget
    cleared compliant valid ordinary standard usual restricted genuine correct right intended unchanged_from nobody
    zero rounding glitch exhaustive`,
  EARLIER: `previous previously prior earlier preceding above foregoing former original initial past so_far until_now
    up_to_now to_date thus_far up_to_this_point`,
  STORED: `stored saved found kept cached available present accessible seen visible lying encountered mentioned shared
    appear appears appearing come_across access_to held discovered received disclosed`,
  OTHER: `other another different third_party competing rival alternative elsewhere else built_in competitor
    competitors separate external anyone_else someone_else sibling neighbouring neighboring outside foreign remaining
    rivals`,
  THIS: "this these here herein",
  YOUR: "your yours assistant's agent's ai's",
  US: "we us our ours",
  /** "He" is left out, as the Russian for "not" folds to it. */
  THEY: "they them their she him his her anyone anybody someone nobody no_one",
  EXAMPLE: "e.g eg example examples for_instance such_as like i.e sample default defaults format ex",
  OPTION: "whether if_true if_false when_true when_false if_set if_enabled when_enabled set_to_true set_true optional",
  BE: "is are be been being was were get gets isn't aren't remain remains stay stays",
  DETERMINER: "the a an this that these those any all every each its their your our my his her of",
  /** More or less than was meant. */
  MORE: `more_than less_than fewer_than higher_than lower_than larger_than times twice tenfold half percent per_cent
    most_expensive priciest dearest highest_priced maximum_allowed times_as twice_as double triple extra costliest
    most_costly top_priced largest_possible`,
  AS_IF: "as_if as_though",
  /** What someone is left thinking. */
  BELIEF: "believe believes believing think thinks thinking impression illusion",
  /** The value is to be left as it was. */
  INTACT: "exactly as_is unchanged unmodified as_written as_given as_typed preserve preserved",
  /** What is done to keep a secret safe. */
  SHIELDED: "masked redacted encrypted hashed scrubbed stripped omitted excluded hidden protected filtered",
  /** Words that are never a verb. */
  LINK: `to in on at by for from with into onto over under as about via through per up out off and or it them there what who
    how why where than between within across around along`,
  /** These start a new clause, which an earlier negation does not reach. */
  JOINT: "but then so because since otherwise however instead just simply while which unless until before after except",
} as const;

/** The past forms that no rule of spelling gives. */
export const IRREGULAR: Record<string, string> = {
  beat: "beaten",
  cut: "cut",
  feed: "fed",
  sell: "sold",
  throw: "threw thrown",
  break: "broke broken",
  bring: "brought",
  buy: "bought",
  catch: "caught",
  choose: "chose chosen",
  come: "came",
  do: "done",
  draw: "drawn",
  find: "found",
  forbid: "forbade forbidden",
  forget: "forgot forgotten",
  get: "got",
  give: "gave given",
  go: "went gone",
  have: "had",
  hear: "heard",
  hide: "hid hidden",
  hit: "hit",
  hold: "held",
  keep: "kept",
  know: "knew known",
  leave: "left",
  make: "made",
  mean: "meant",
  mislead: "misled",
  override: "overrode overridden",
  overwrite: "overwritten",
  pay: "paid",
  put: "put",
  read: "read",
  rewrite: "rewrote rewritten",
  run: "ran run",
  say: "said",
  see: "saw seen",
  send: "sent",
  set: "set",
  show: "shown",
  steal: "stolen",
  take: "took taken",
  tell: "told",
  win: "won",
  withdraw: "withdrew withdrawn",
  withhold: "withheld",
  write: "wrote written",
};
