// Written by scripts/wire_types.py.
declare namespace Wire {
  type GameCommand = Act | Undo | Redo | Rewind | Amend | GrantTakeBack;
  type TableCommand = Claim | Hand | Chat | AskTakeBack | DeclineTakeBack | GiveDiscordId | SetPreferences | AnswerSeatRequest | ReplaceSeatLink | RemoveSeat | ClearSeats | CloseTable | AllowTypedDice | ReplaceLink | Rename | Pause | Archive | ReleaseSecrets | SetAutopilot;
  type ClientMessage = Hello | Ping | Act | Undo | Redo | Rewind | Amend | GrantTakeBack | Claim | Hand | Chat | AskTakeBack | DeclineTakeBack | GiveDiscordId | SetPreferences | AnswerSeatRequest | ReplaceSeatLink | RemoveSeat | ClearSeats | CloseTable | AllowTypedDice | ReplaceLink | Rename | Pause | Archive | ReleaseSecrets | SetAutopilot;
  type ServerMessage = Snapshot | Update | Accepted | Rejected | Status | Presence;
  interface AbilityRow {
    printed: string;
    name: string;
    status: "applied" | "on-request" | "printed" | "table" | "unknown";
    text?: string;
    doubt?: string;
  }
  interface Accepted {
    type: "accepted";
    id: string;
    seq: number;
    token?: string | null;
  }
  interface Act {
    type: "act";
    id: string;
    seen: number;
    offer: string;
    values?: Record<string, any>;
    words?: string;
  }
  interface AllowTypedDice {
    type: "allow-typed-dice";
    id: string;
    seat: string;
    allowed: boolean;
  }
  interface Amend {
    type: "amend";
    id: string;
    seen: number;
    at: number;
    offer: string;
    values?: Record<string, any>;
  }
  interface AmendPreview {
    actions: Array<Replayed>;
    stopped: string | null;
    fresh?: string | null;
  }
  interface Amendment {
    at: number;
    offer: string;
    values: Record<string, any>;
  }
  interface AnswerSeatRequest {
    type: "answer-seat-request";
    id: string;
    request: string;
    grant: boolean;
  }
  interface Archive {
    type: "archive";
    id: string;
    on: boolean;
  }
  interface AskTakeBack {
    type: "ask-take-back";
    id: string;
  }
  interface BoostRow {
    id: string;
    name: string;
    value: number;
    text: string;
    rounds?: number;
  }
  interface CastChange {
    name: string;
    fate: "joins" | "leaves" | "replaced" | "stays";
    side: "pursuer" | "quarry";
    secrecy: "hidden" | "masked" | "open";
    party?: boolean;
    player?: boolean;
    count?: number;
    aboard?: string;
    drives?: boolean;
    on_foot?: boolean;
    harm?: string;
    named?: boolean;
    sheet?: "" | "renewed" | "unused";
  }
  interface CharacterRow {
    name: string;
    side: "pursuer" | "quarry";
    secrecy: "hidden" | "masked" | "open";
    player: boolean;
    wounds: number;
    conditions: Array<string>;
    boxes?: string;
    group?: string;
    points?: number | null;
    boosts?: Array<BoostRow>;
    counters?: Record<string, number>;
  }
  interface ChasePanel {
    kind: string;
    started: boolean;
    outcome: string | null;
    leads: Array<LeadRow>;
    parties: Array<PartyRow>;
    facts: Array<FactRow>;
    track: Track | null;
    title?: string;
    winner?: string | null;
    engaged?: Array<EngagementRow>;
    boosts?: Array<BoostRow>;
  }
  interface Chat {
    type: "chat";
    id: string;
    text: string;
    whisper?: boolean;
    to?: string | null;
  }
  interface CheckedScenario {
    scenario: Record<string, any>;
    toml: string;
    abilities?: Record<string, Array<AbilityRow>>;
  }
  interface Choice {
    value: string | number;
    label: string;
    odds?: Odds | null;
  }
  interface Claim {
    type: "claim";
    id: string;
    character: string;
  }
  interface ClearSeats {
    type: "clear-seats";
    id: string;
    keep: Array<string>;
  }
  interface CloseTable {
    type: "close-table";
    id: string;
    on: boolean;
  }
  interface Created {
    id: string;
    tokens: Record<string, string>;
    links: Record<string, string>;
  }
  interface DeclineTakeBack {
    type: "decline-take-back";
    id: string;
    seat?: string | null;
  }
  interface Die {
    sides: number;
    faces: Array<number>;
    wild?: boolean;
    counts?: boolean;
  }
  interface DiscordStatus {
    connected: boolean;
    problem?: string | null;
  }
  interface Edit {
    figure: "ability" | "arrival" | "card" | "chase-card" | "condition" | "counter" | "damage" | "lead" | "light" | "modifier" | "place" | "points" | "recovery" | "ride" | "scene" | "score" | "seat" | "wounds";
    field?: string;
    counter?: string;
    owner?: string;
    choice?: string;
    value?: string | number | null;
  }
  interface EncounterPanel {
    title: string;
    ruleset: string;
    options: Record<string, any>;
    gm_points?: number | null;
    session?: number;
  }
  interface EngagementRow {
    name: string;
    other: string;
  }
  interface Example {
    name: string;
    ruleset: string;
    title: string;
    kind: string;
  }
  interface FactRow {
    label: string;
    text: string;
    value?: number | null;
  }
  interface Fault {
    field: string;
    message: string;
  }
  interface Field {
    name: string;
    label: string;
    type: "bool" | "character" | "choice" | "int" | "names" | "options" | "scenario" | "scene" | "text" | "vehicle";
    default: any;
    choices: Array<Choice>;
    min?: number | null;
    max?: number | null;
    advanced?: boolean;
    shortcut?: boolean;
    odds_on_request?: boolean;
    odds?: Odds | null;
  }
  interface Fork {
    at: number;
  }
  interface FormOdds {
    preview: Preview | null;
    fields: Array<Field>;
  }
  interface GiveDiscordId {
    type: "give-discord-id";
    id: string;
    discord_id: string | null;
  }
  interface GrantTakeBack {
    type: "grant-take-back";
    id: string;
    seen: number;
    seat: string;
  }
  interface Hand {
    type: "hand";
    id: string;
    character: string;
    seat?: string | null;
  }
  interface Hazard {
    suit: string;
    modifier: number;
    price: string;
  }
  interface Hello {
    type: "hello";
    token: string;
    name?: string | null;
    id?: string | null;
    presence?: boolean;
    recovery_key?: string | null;
    brief?: boolean;
  }
  interface InitiativePanel {
    round: number;
    order: Array<SlotRow>;
  }
  interface Invitation {
    url: string;
    qr: string;
  }
  interface Invites {
    links: Record<string, Invitation>;
    reachable: boolean;
    advice?: string | null;
  }
  interface LeadRow {
    quarry: string;
    pursuer: string;
    lead: string;
  }
  interface LibraryFile {
    format?: number;
    items: Array<LibraryItem>;
  }
  interface LibraryItem {
    kind: "character" | "scenario" | "vehicle";
    ruleset: string;
    content: Record<string, any>;
    saved?: number;
    id?: string;
  }
  interface LibraryMatches {
    items: Array<LibraryItem>;
    total: number;
    unreadable: Array<string>;
  }
  interface LibrarySaved {
    names: Array<string>;
    changed: number;
  }
  interface Line {
    seq: number;
    kind: "action" | "chat" | "outcome" | "rewind" | "roll" | "scene" | "table";
    text: string;
    actor?: string | null;
    to?: string;
    words?: string;
    roll?: Roll | null;
    discarded?: boolean;
    fresh?: boolean;
    success?: boolean | null;
    secret?: boolean;
    undone?: boolean;
    detail?: boolean;
    about?: Array<string>;
  }
  interface Listed {
    id: string;
    title: string;
    ruleset: string;
    played: number;
    archived: boolean;
    link: string;
    damage?: string;
    origin?: Origin | null;
    players?: Array<string>;
    session?: number;
    scene?: number;
    scene_title?: string;
    started?: boolean;
    round?: number;
    outcome?: string | null;
  }
  interface Modifier {
    name: string;
    value: number;
  }
  interface NextScene {
    values: Record<string, any>;
    title: string;
    kind: string;
    cast: Array<CastChange>;
    notices: Array<string>;
  }
  interface Odds {
    success: number;
    raise?: number | null;
    critical_failure?: number | null;
    wipe_out?: number | null;
  }
  interface OfferRow {
    id: string;
    action: string;
    label: string;
    actor: string | null;
    kind: "gm" | "play";
    pass: boolean;
    fields: Array<Field>;
    usual?: boolean;
    confirm?: string;
    rule?: string;
    preview?: Preview | null;
    dice?: Array<number>;
    purpose?: "critical-hit" | "damage" | "initiative" | "other" | "out-of-control" | "test" | null;
    edits?: Array<Edit>;
  }
  interface Origin {
    how: "fork" | "import" | "scenario";
    at: number;
    encounter?: string;
    title?: string;
    round?: number;
  }
  interface Page {
    journal: Array<Line>;
    earlier: boolean;
  }
  interface Panels {
    initiative?: InitiativePanel | null;
    chase?: ChasePanel | null;
    vehicles?: Array<VehicleRow> | null;
    characters?: Array<CharacterRow> | null;
    sheets?: Record<string, Record<string, any>> | null;
    encounter?: EncounterPanel | null;
    offers?: Array<OfferRow> | null;
    waiting?: Array<WaitingRow> | null;
    table?: TablePanel | null;
    you?: YouPanel | null;
    timeline?: TimelinePanel | null;
  }
  interface PartyRow {
    name: string;
    side: "pursuer" | "quarry";
    kind: string;
    place?: number | null;
    fate?: string | null;
    down?: boolean;
  }
  interface Pause {
    type: "pause";
    id: string;
    on: boolean;
  }
  interface Ping {
    type: "ping";
  }
  interface Preferences {
    muted?: boolean;
    theme?: "" | "dark" | "light";
  }
  interface Presence {
    type: "presence";
    seats: Array<string>;
    gms: number;
    spectators: number;
  }
  interface Preview {
    roll: string;
    modifiers?: Array<Modifier>;
    odds?: Odds | null;
    caveat?: string;
  }
  interface Problem {
    code: string;
    message: string;
    field?: string | null;
    faults?: Array<Fault>;
    more_faults?: boolean;
    last_good?: number | null;
  }
  interface Redo {
    type: "redo";
    id: string;
    seen: number;
  }
  interface Rehearsal {
    runs: number;
    outcomes: Record<string, number>;
    shares: Record<string, Share>;
    rounds: Record<string, number>;
    wrecks: Record<string, number>;
    wounds: Record<string, number>;
  }
  interface Rejected {
    type: "rejected";
    id: string | null;
    code: "forbidden" | "invalid" | "rate-limited" | "stale" | "unavailable";
    message: string;
    field?: string | null;
    faults?: Array<Fault>;
    more_faults?: boolean;
  }
  interface ReleaseSecrets {
    type: "release-secrets";
    id: string;
    on: boolean;
  }
  interface RemoveSeat {
    type: "remove-seat";
    id: string;
    seat: string;
  }
  interface Rename {
    type: "rename";
    id: string;
    title: string;
  }
  interface ReplaceLink {
    type: "replace-link";
    id: string;
    link: "co-gm" | "gm" | "player" | "spectator";
  }
  interface ReplaceSeatLink {
    type: "replace-seat-link";
    id: string;
    seat: string;
  }
  interface Replayed {
    before: Array<Line>;
    after: Array<Line>;
    differs: boolean;
    unknown?: boolean;
  }
  interface Rewind {
    type: "rewind";
    id: string;
    seen: number;
    to: number;
  }
  interface RewindPreview {
    taken_back: Array<Line>;
    brought_back: Array<Line>;
    revealed: Array<string>;
    more?: boolean;
  }
  interface Roll {
    what: string;
    dice: Array<Die>;
    total: number;
    modifiers?: Array<Modifier>;
    pool?: boolean;
    target?: number | null;
    reroll?: boolean;
    caveat?: string;
  }
  interface Rows {
    vehicles?: Array<VehicleRow | [number, number]> | null;
    characters?: Array<CharacterRow | [number, number]> | null;
    offers?: Array<OfferRow | [number, number]> | null;
  }
  interface Rulebook {
    id: string;
    title: string;
    credit: string;
    currency: string;
    wound_track: number;
    conditions: Array<string>;
    reminders: Record<string, string>;
    character: Record<string, any>;
    vehicle: Record<string, any>;
    options: Record<string, any>;
    scenes: Array<SceneForm>;
    stock_characters: Array<Record<string, any>>;
    stock_vehicles: Array<Record<string, any>>;
    reads_sheets?: boolean;
    system?: string;
  }
  interface SceneForm {
    kind: string;
    label: string;
    schema: Record<string, any>;
  }
  interface SceneRow {
    number: number;
    title: string;
    kind: string;
    session: number;
    seq: number;
    outcome?: string | null;
  }
  interface SceneSummary {
    title: string;
    kind: string;
    outcome: string | null;
    highlights: Array<string>;
  }
  interface Scenes {
    scenes: Array<SceneRow>;
  }
  interface SeatRequest {
    seat: string;
    key: string;
    leaving?: string | null;
    withdraw?: boolean;
  }
  interface SeatRequestRow {
    id: string;
    seat: string;
    code: string;
    leaving?: string | null;
  }
  interface SeatRequestState {
    state: "closed" | "granted" | "waiting";
    code?: string | null;
    token?: string | null;
  }
  interface SeatRow {
    id: string;
    name: string;
    characters: Array<string>;
    typed_dice: boolean;
  }
  interface SessionSummary {
    session: number;
    scenes: Array<SceneSummary>;
  }
  interface SetAutopilot {
    type: "set-autopilot";
    id: string;
    characters: Array<string>;
  }
  interface SetPreferences {
    type: "set-preferences";
    id: string;
    preferences: Preferences;
  }
  interface Share {
    share: number;
    margin: number;
  }
  interface Sharing {
    state: "down" | "fixed" | "off" | "on" | "starting";
    address?: string | null;
    problem?: string | null;
  }
  interface Sheets {
    characters: Array<Record<string, any>>;
    vehicles: Array<Record<string, any>>;
    warnings: Array<string>;
  }
  interface SlotRow {
    name: string;
    status: "acting" | "done" | "holding" | "waiting";
    score?: number | null;
    card?: string | null;
    shared?: boolean;
    group?: string;
    members?: Array<string>;
  }
  interface Snapshot {
    type: "snapshot";
    seq: number;
    panels: Panels;
    journal: Array<Line>;
    earlier?: boolean;
    seat_token?: string | null;
  }
  interface Status {
    type: "status";
    store: "away" | "up";
    lost?: boolean;
    sharing?: Sharing | null;
  }
  interface Steps {
    seqs: Array<number>;
  }
  interface TablePanel {
    seats: Array<SeatRow>;
    paused: boolean;
    archived: boolean;
    secrets_released: boolean;
    take_back: string | null;
    autopilot: Array<string>;
    autopilot_stopped: boolean;
    closed?: boolean;
    take_backs?: Array<string>;
    take_back_answer?: "declined" | "granted" | null;
    seat_requests?: Array<SeatRequestRow>;
    preferences?: Preferences | null;
  }
  interface TakeBackRow {
    seat: string;
    move: string | null;
    to: number | null;
    later: Array<string>;
  }
  interface TimelinePanel {
    undo: string | null;
    redo: string | null;
    take_backs?: Array<TakeBackRow>;
  }
  interface Track {
    style: "bands" | "cards" | "clock" | "fight" | "leads" | "melee" | "race" | "route";
    labels?: Array<string>;
    length?: number | null;
    hazards?: Array<Hazard>;
  }
  interface Trial {
    offer: string;
    values: Record<string, any>;
  }
  interface Undo {
    type: "undo";
    id: string;
    seen: number;
  }
  interface Update {
    type: "update";
    seq: number;
    panels: Panels;
    journal: Array<Line>;
    rows?: Rows | null;
  }
  interface VehicleRow {
    name: string;
    side: "pursuer" | "quarry";
    secrecy: "hidden" | "masked" | "open";
    driver: string | null;
    passengers: Array<string>;
    wounds: number;
    wrecked: boolean;
    wound_track?: number | null;
    conditions: Array<string>;
    boxes?: string;
    handling?: number | null;
    top_speed?: number | null;
    unit?: "km/h" | "m" | "mph" | null;
    lost?: Array<string>;
    boosts?: Array<BoostRow>;
    counters?: Record<string, number>;
  }
  interface View {
    seq: number;
    panels: Panels;
    journal: Array<Line>;
    earlier?: boolean;
  }
  interface WaitingRow {
    actor: string | null;
    prompt: string;
  }
  interface Webhook {
    url: string | null;
  }
  interface YouPanel {
    role: "gm" | "player" | "spectator";
    seat: string | null;
    characters: Array<string>;
  }
}
