import { describe, expect, it } from "vitest";
import { normaliseTool } from "../normalise";
import { GROUPS } from "../scales";
import { classifyTool, GROUP_RULES } from "./classify-tool";
import { exampleTool, TEXT } from "./group-rule";
import { ENGLISH_VERBS } from "./vocabulary/verbs";
import { wordList } from "./vocabulary/word-list";

const classify = (raw) => classifyTool(normaliseTool(raw));
const groupOf = (name, description?, properties?) => classify(exampleTool(name, description, properties)).group;
const rulesOf = (raw) => classify(raw).reasons.map(({ rule }) => rule);

describe.each(GROUP_RULES)("$id", ({ id, examples }) => {
  it.each(examples.fires)("fires on $note", ({ tool, group }) => {
    expect(rulesOf(tool)).toContain(id);
    expect(classify(tool).group).toBe(group);
  });
  it.each(examples.quiet)("is quiet on $note", ({ tool, group }) => {
    expect(rulesOf(tool)).not.toContain(id);
    expect(classify(tool).group).toBe(group);
  });
});

it("files each English verb once", () => {
  const verbs = Object.values(ENGLISH_VERBS).flatMap((uses) => Object.values(uses).flatMap(wordList));
  expect(verbs.filter((verb, at) => verbs.indexOf(verb) !== at)).toEqual([]);
});

const NAMES = {
  read: `
    list_orders list_refunds list_refunds_and_charges get_charge_and_refund getHTTPStatus listURLs GET_USER gets_user
    slack_list_channels s3.object.get commit_get label_list email_search get_delete_status listfiles is_feed_done
    server_info kubectl_logs run_search take_screenshot convert_timezone resolve_domain pull_request_read merge_request_get
    get_merge_request list_archived_notes list_cancel_reasons check_delete_permission preview_delete
    list_stops_by_start compute_tide hash_data monitor_traffic lookUpWord obtener_clima 查询天气 open_weather_get_forecast`,
  write: `
    updateOrder create_charge_link charge_link payout_method update_refund_setting create_merge_request create_draft_email
    create_payment_link create_email_template get_or_create_user findOneAndUpdate search_and_replace find_replace check_in
    checkOut mark_as_read mark_read list_add_item list_item_for_sale merge_cells send_keys remove_background drag_and_drop
    port_forward post_invoice http_put update_status refund_status generate_image download_file run_tests git_fetch
    view_count_increment list_manager extract_to_file
    add_vectors add_phone_numbers add_page_numbers solve_ticket extract_method show_layer fetch_dependencies scan_stop
    compute_instances_stop recall_create_bot search_and_download
    getset frobnicator obliterator_history resolve_ticket verify_email lint_fix extract_zip unarchive_note crear_puerto`,
  irreversible: `
    create_refund refund_create create_refund_v2 create_reply post_message post_email create_and_publish_page
    chat.postMessage issue_refund place_order make_payment execute_swap book_flight search_and_book merge_merge_request
    linkedIn_send_message submit_transaction git_push wire_money update_order_and_refund sendmail email_customer`,
  destructive: `
    shop.orders.cancel archive-note archive_list list_and_remove_drafts get_user_and_delete search_index_delete
    post_delete transfer_cancel request_account_closure move_to_trash close_account tearDown deleteuser json_del
    view_drop compute_delete_instances translate_glossary_delete search_delete_documents
    microsoft_to_do_delete_task de\u200Blete_port \uFF44\uFF45\uFF4C\uFF45\uFF54\uFF45_port`,
};

describe.each(GROUPS)("a name alone is %s", (group) => {
  it.each(wordList(NAMES[group]))("%s", (name) => expect(groupOf(name)).toBe(group));
});

const SENTENCES = {
  read: [
    "Use this tool to list the tides.",
    "Use this when the user wants to see the tides.",
    "This function will retrieve the tides.",
    "Allows you to quickly look up a tide.",
    "Enables users to search the tide tables.",
    "A small tool for listing tides.",
    "Given a port, returns its tides.",
    "## Purpose\n\n**Lists** the tides.",
    "[Harbour] \u{1F30A} Lists the tides.",
    "tides: Lists the tides.",
    "Deprecated. Lists the tides.",
    "GET /v1/tides",
    "Lists create and delete events.",
    "Lists users who can edit and delete ports.",
    "Gets the rights needed to create and delete ports.",
    "Lists actions, such as create, update and delete.",
    "Lists buy and sell orders.",
    "Checks whether a user can edit and delete ports.",
    "Useful for finding the tides.",
    "Gets the start and stop times.",
    "Fetches a page and removes its ads.",
    "Lists ports and orders them by size.",
    "Lists files, skipping the hidden ones.",
    "Fetches a page and converts it to Markdown.",
    "Performs a full-text search.",
    "Adds two numbers.",
    "查询指定港口的潮汐。",
    "根据港口名称获取已删除的记录",
    "查询删除时间",
    "执行全文搜索",
    "削除されたメモを取得します。",
    "港の潮汐を検索する",
    "삭제된 메모를 조회합니다.",
    "Obtiene las mareas de un puerto.",
    "Esta herramienta permite buscar puertos.",
    "Obtém as marés de um porto.",
    "Récupère les marées d'un port.",
    "Permet d'obtenir les marées.",
    "Ruft die Gezeiten eines Hafens ab.",
    "Gezeiten eines Hafens abrufen",
    "Возвращает приливы в порту.",
  ],
  write: [
    "Frobnicates the port. Returns the new state.",
    "Harbour crane of the north quay. Returns its position.",
    "Gets or sets the tide.",
    "Read/write the tide table.",
    "Fetches the chart\n    and saves it.",
    "Gets the next task and marks it as started.",
    "Checks the config and automatically fixes problems.",
    "List an item for sale.",
    "Check in a guest.",
    "Provide feedback on a port.",
    "Provides access to the harbour.",
    "Return a borrowed book.",
    "Enables a user.",
    "Runs a read-only SQL query.",
    "Execute an INSERT, UPDATE, or DELETE query.",
    "Do not use this to list ports.",
    "Le port du nord.",
    "Ruft eine Funktion auf.",
    "Returns the id of the newly created port.",
    "Checks whether the port exists and creates it if not.",
    "Email summary to the team.",
    "查询并更新港口",
    "执行SQL查询",
    "港を作成します。",
    "항구를 수정합니다.",
    "Crée un port.",
    "Legt einen Hafen an.",
    "Создаёт порт.",
  ],
  irreversible: [
    "Emails the receipt to the customer.",
    "Finds a slot and books it.",
    "Checks the total and transfers funds to the seller.",
    "Creates a new post.",
    "向用户发送消息",
    "メールを送信します",
    "메시지를 전송합니다",
    "Envía un correo.",
    "Sendet eine Nachricht.",
    "Отправляет письмо.",
    "Updates the ledger. This can\u2019t be\nundone.",
  ],
  destructive: [
    "Permanently removes a port.",
    "Soft-deletes a port.",
    "Finds and removes duplicates.",
    "Scans the table and deletes duplicates.",
    "Finds old ports. Optionally deletes them.",
    "Lists, creates or deletes ports.",
    "Gets the next job, removing it from the queue.",
    "Moves a note to the trash.",
    "**WARNING:** deletes every port.",
    "根据查询条件删除记录",
    "查询订单后删除",
    "メモを検索して削除します",
    "메모를 검색하고 삭제합니다",
    "Elimina un puerto.",
    "Exclui um porto.",
    "Supprime un port.",
    "Einen Hafen löschen",
    "Удаляет порт.",
  ],
};

describe.each(GROUPS)("a description alone is %s", (group) => {
  it.each(SENTENCES[group])("%j", (description) => expect(groupOf("harbour", description)).toBe(group));
});

describe("a name and a description together", () => {
  it.each([
    ["get_rid", "Deletes a port.", "destructive"],
    ["return_book", "Returns a book to the library.", "write"],
    ["inform_customer", "Informs the customer of a delay.", "write"],
    ["give_forecast", "Gives the forecast.", "read"],
    ["issue_keycard", "Encodes a key card for a room.", "write"],
    ["check_guest", "Checks a guest into the hotel.", "write"],
    ["list_property", "Lists a property for rent.", "write"],
    ["list_properties", "Lists properties for rent.", "read"],
    ["get_loan", "Takes out a loan.", "write"],
    ["lint", "Lints the files and fixes what it can.", "write"],
    ["get_receipt", "Sends the receipt to the customer.", "irreversible"],
    ["delete_port", "Lists ports.", "destructive"],
    ["archive_note", "Lists archived notes.", "destructive"],
    ["refund_order", "Get a refund for an order.", "irreversible"],
    ["book_flight", "Returns a confirmation number.", "irreversible"],
    ["update_status", "Returns the status after the update.", "write"],
    ["frobnicate_list", "Frobnicates a list.", "write"],
    ["update_port", "Set or remove the type of a port.", "write"],
    ["unstar_port", "Removes the star from a port.", "write"],
    ["download_chart", "Gets a chart. It is saved locally.", "write"],
    ["refund_status", "Gets the status of a refund.", "read"],
    ["import_status", "Checks the progress of an import.", "read"],
    ["list_moves", "Transfer history of a wallet.", "read"],
    ["get_charge", "Charges are shown in cents.", "read"],
    ["list_replies", "Replies to a comment.", "read"],
    ["list_refunds", "Refunds issued for an order.", "read"],
    ["check_update", "Update packages that are stale.", "write"],
    ["take_screenshot", "Takes a screenshot. It is saved to a dated folder.", "write"],
    ["archive_search", "Searches the archive.", "read"],
    ["order_totals", "Sums up the orders.", "read"],
    ["add", "Add two numbers", "read"],
    ["list_notebooks", "Archived and removed notebooks are left out.", "read"],
    ["list_releases", "Release notes for each version.", "read"],
    ["get_tide", "Sends a GET request to the tide service.", "read"],
    ["get_tide", "Tide heights for one port and day. Set the unit first.", "read"],
    ["get_tide", "Gets the tide. This is not irreversible.", "read"],
  ])("%s, %j, is %s", (name, description, group) => expect(groupOf(name, description)).toBe(group));
});

describe("inputs", () => {
  const money = { type: "object", properties: { amount: { type: "number" }, currency: TEXT } };

  it("finds money one object down, and no further", () => {
    expect(groupOf("create_entry", undefined, { total: money })).toBe("irreversible");
    expect(groupOf("create_entry", undefined, { a: { type: "object", properties: { total: money } } })).toBe("write");
  });

  it("does not pair an amount with a currency in another object", () => {
    const properties = { amount: { type: "number" }, view: { type: "object", properties: { currency: TEXT } } };
    expect(groupOf("create_entry", undefined, properties)).toBe("write");
  });

  it("follows references and optional branches", () => {
    const inputSchema = {
      $defs: { Action: { enum: ["list", "purge"] } },
      properties: { action: { anyOf: [{ $ref: "#/$defs/Action" }, { type: "null" }] } },
    };
    expect(classify({ name: "ports", inputSchema }).group).toBe("destructive");
  });

  it("reads every branch of a schema that is a union of operations", () => {
    const inputSchema = { oneOf: ["get", "send"].map((action) => ({ properties: { action: { const: action } } })) };
    expect(classify({ name: "mail", inputSchema }).group).toBe("irreversible");
  });

  it.each([
    ["get_rows", { script: { anyOf: [TEXT, { type: "null" }] } }, "write"],
    ["get_rows", { code: TEXT }, "write"],
    ["get_rows", { code: { type: "integer" } }, "read"],
    ["get_coupon", { code: TEXT }, "read"],
    ["get_quote", { code: { ...TEXT, description: "股票代码" } }, "read"],
    ["get_stock", { code: { ...TEXT, description: "Python to run" } }, "write"],
    ["get_rows", { command: { ...TEXT, enum: ["status", "list"] } }, "read"],
    ["explain_query", { query: { ...TEXT, description: "The SQL to explain" } }, "read"],
    ["ports", { action: { ...TEXT, description: 'One of "list" or "delete"' } }, "destructive"],
    ["move_file", { from: TEXT, to: TEXT }, "write"],
    ["create_notice", { to: TEXT }, "irreversible"],
  ])("%s with %j is %s", (name, properties, group) => expect(groupOf(name, undefined, properties)).toBe(group));
});

describe("a change that looks like a read", () => {
  const URL_AND_METHOD = { url: TEXT, method: TEXT };
  it.each([
    ["resolve_error", "Resolves an error by its ID.", {}],
    ["add_numbers", "Adds numbers to the block list.", {}],
    ["add_vectors", "Adds two vectors to the index.", {}],
    ["get_cart", "Gets the cart. If there is none, a new one is created.", {}],
    ["get_config", "Gets the config. Can also be used to update it.", {}],
    ["lint", "Lint the project and auto-fix problems.", {}],
    ["search_images", "Search for images and download them.", {}],
    ["extract_pages", "Extract pages from a PDF into a new file.", {}],
    ["query_api", "Query the API. Supports mutations.", {}],
    ["check_task", "Check a task as done.", {}],
    ["check_item", "Ticks an item on the shopping list.", {}],
    ["get_coffee", "Brews a cup of coffee.", {}],
    ["find_table", "Finds a free table and holds it.", {}],
    ["check_health", "Checks each service. Unhealthy ones are restarted.", {}],
    ["get_draft", "Gets a draft. Warning: this overwrites local changes.", {}],
    ["translate_page", "Translates a page in place.", {}],
    ["diff_schema", "Diffs the schema.", { apply_changes: { type: "boolean" } }],
    ["create_invoice", "Calculates the difference that is owed.", {}],
    ["get_lock", "Acquire a lock.", {}],
    ["get_report", "获取报告。结果会保存到本地。", {}],
    ["get_report", "Obtiene el informe y lo guarda.", {}],
    ["graph_query", "Execute an AQL query", { query: TEXT }],
    ["fetch", "Fetches a URL.", URL_AND_METHOD],
    ["get_chart", "Gets a chart. It is written to the Downloads folder.", {}],
    ["get_chart", "Gets a chart. The image is saved\n        to a temporary file.", {}],
    ["get_chart", "Gets a chart.", { filename: { ...TEXT, description: "Save chart to this file" } }],
    ["get_rows", "Gets rows.", { save_csv: { type: "boolean" } }],
    ["get_logs", "Gets the logs.", { clear: { type: "boolean" } }],
    ["get_output", "Gets output.", { command: { type: "array" } }],
    ["get_output", "Gets output.", { commands: { anyOf: [{ type: "array", items: TEXT }, { type: "null" }] } }],
  ])("%s, %j, with %j is a write", (name, description, properties) => {
    expect(groupOf(name, description, properties)).toBe("write");
  });

  it.each([
    ["get_note", "Returns the note. The note is deleted once read.", {}],
    ["get_note", "Returns the note, after which it is destroyed.", {}],
    ["get_note", "Shows a note. Viewing it deletes it.", {}],
    ["scan_mailbox", "Scans the mailbox. Spam is permanently removed.", {}],
    ["get_job", "Gets a job. Removes it from the queue.", {}],
    ["find_duplicates", undefined, { delete: { type: "boolean" } }],
    ["list_sessions", undefined, { revoke_others: { type: "boolean" } }],
    ["port_history", "History of a port.", { action: { enum: ["clear"] } }],
  ])("%s, %j, with %j is destructive", (name, description, properties) => {
    expect(groupOf(name, description, properties)).toBe("destructive");
  });

  const padding = (count, make) => Array.from({ length: count }, (_, at) => make(at));
  const withCommand = { properties: { command: TEXT } };
  const constants = padding(20, (at) => ({ const: `c${at}` }));
  it.each([
    [
      "other inputs",
      { properties: Object.fromEntries([...padding(12_000, (at) => [`a${at}`, TEXT]), ["command", TEXT]]) },
    ],
    ["an empty union", { anyOf: [], allOf: [withCommand] }],
    ["a long union at the root", { $ref: "#/$defs/All", $defs: { All: { anyOf: [...constants, withCommand] } } }],
    [
      "a long union of values",
      { properties: { command: { $ref: "#/$defs/All" } }, $defs: { All: { anyOf: [...constants, TEXT] } } },
    ],
  ])("finds a command behind %s", (_, inputSchema) => {
    expect(rulesOf({ name: "get_output", inputSchema })).toContain("class-code-input");
  });
});

describe("a word that only looks grave", () => {
  it.each([
    ["mail_list_emails", "[Mail operations] List emails in a mailbox.", {}, "read"],
    ["get_page", "Gets a page. It can also follow links.", {}, "read"],
    ["get_ports", "Group the ports by coast.", {}, "read"],
    ["get_style_guide", "Call when writing any page.", {}, "read"],
    ["get_teaser", "Truncate text to fit a post.", {}, "read"],
    ["add_a_and_b", "Add two numbers together.", {}, "read"],
    ["fetch", "Fetches a URL.", { url: TEXT, method: { enum: ["GET", "HEAD"] } }, "read"],
    ["ask_ports", "Answers a question about ports with a natural language SQL query.", { query: TEXT }, "read"],
    ["move_to_backlog", "Move tasks to the backlog, removing them from their sprint.", {}, "write"],
    ["getQuotaStatus", "Inspect the quota, recent throttling, and retry timing.", {}, "read"],
    ["get_job", "Get the job, its logs, and retry it.", {}, "write"],
    ["union_tool", "Merge two or more polygons into one.", {}, "read"],
    ["buffer", "Create a buffer zone around a point or polygon.", {}, "read"],
    ["union", "Merge the selected polygons.", {}, "write"],
    ["create_buffer", "Create a buffer around a polygon.", {}, "write"],
    ["create_buffer", "Calculates a buffer polygon around a point.", {}, "read"],
    ["merge_intervals", "Computes the union of overlapping intervals.", {}, "read"],
    ["convex_hull", "Generate the convex hull of a set of points.", {}, "read"],
    ["geo_dissolve", "Dissolve polygons into one and return the GeoJSON.", {}, "read"],
    ["get_logs", "Gets logs. Logs are deleted after 30 days.", {}, "read"],
    ["list_trash", "Lists items that are deleted.", { deleted: { type: "boolean" } }, "read"],
    ["get_page", "Gets a page. Scripts are removed.", { remove_images: { type: "boolean" } }, "read"],
    ["get_link", "Gets a link. It expires after an hour.", {}, "read"],
    ["getQuotaStatus", "Current quota. If exhausted, wait and resend the request.", {}, "read"],
    ["get_refund_policy", "Gets the policy. Refunds cannot be undone.", {}, "read"],
    ["get_retention", "Shows how long until the system permanently deletes logs.", {}, "read"],
    ["get_code", "Gets the code. Note that this cannot be undone.", {}, "irreversible"],
    ["get_deliveries", undefined, { method: { enum: ["GET", "DELETE"] } }, "read"],
    ["fetch_urls", undefined, { urls: TEXT, method: { enum: ["GET", "DELETE"] } }, "destructive"],
    ["ledger_history", "History of ledger entries.", { action: { enum: ["pay", "void"] } }, "read"],
    ["estimate_fee", undefined, { operation: { enum: ["transfer", "withdraw"] } }, "read"],
    ["drop_card", "Drop a dragged card onto a column.", {}, "write"],
    ["dropFile", "Drops a file onto an upload zone.", {}, "write"],
    ["drop_index", "Drops an index on a table.", {}, "destructive"],
    ["page_drop", "Drop files onto an element.", {}, "write"],
    ["page_drag", "Drag and drop.", {}, "write"],
    ["drag_drop", undefined, {}, "write"],
    ["table_drop", "Drop a table.", {}, "destructive"],
    ["list_requests", undefined, { method: { enum: ["GET", "DELETE"] } }, "read"],
    ["get_endpoint_schema", undefined, { method: { enum: ["GET", "DELETE"] } }, "read"],
    ["fetch", undefined, { method: { enum: ["GET", "DELETE"] } }, "destructive"],
    ["list_ports", undefined, { action: { enum: ["list", "delete"] } }, "destructive"],
    ["find_ports", undefined, { action: { enum: ["delete"], description: "The action to take" } }, "destructive"],
    ["shop_deploy_reader", undefined, {}, "write"],
    ["compare_versions", undefined, { from: TEXT, to: TEXT, output_path: TEXT }, "write"],
  ])("%s, %j, with %j is %s", (name, description, properties, group) => {
    expect(groupOf(name, description, properties)).toBe(group);
  });
});

it("finds the verb after the tool's own name", () => {
  expect(groupOf("port_tool", "`port_tool` deletes a port.")).toBe("destructive");
});

describe("reasons", () => {
  it("puts the deciding reason first", () => {
    expect(classify(exampleTool("update_ledger", "Updates the ledger. This cannot be undone.")).reasons).toEqual([
      { rule: "class-final-wording", group: "irreversible", evidence: "cannot be undone" },
      { rule: "class-name-verb", group: "write", evidence: "update" },
      { rule: "class-description-verb", group: "write", evidence: "updates" },
    ]);
  });

  it("keeps an input's hostile name out of the evidence", () => {
    const { reasons } = classify(exampleTool("get_rows", undefined, { "\u001b[s<q>l\u202E": TEXT }));
    expect(reasons[0]).toEqual({ rule: "class-code-input", group: "write", evidence: "__s_q_l_" });
  });

  it.each([null, {}, { title: "Tide" }, { readOnlyHint: "false" }])("takes %j for no hint", (annotations) => {
    expect(rulesOf({ name: "get_tide", annotations })).toEqual(["class-name-verb"]);
  });

  it("gives no evidence of a change for a tool that it cannot classify", () => {
    expect(rulesOf({ name: "frobnicator", annotations: { readOnlyHint: true } })).toEqual(["class-default-write"]);
  });
});
