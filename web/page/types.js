// The shapes of what the engine answers. `src/studio/` makes them.

/** @typedef {[name: string, bytes: Uint8Array<ArrayBuffer>]} NamedBytes */
/** @typedef {{ask: string} & Record<string, unknown>} Ask */
/** The page hands edits and subjects back to the engine as it got them. */
/** @typedef {{do: string} & Record<string, unknown>} Edit */
/** @typedef {{is: string} & Record<string, unknown>} Subject */
/** @typedef {{table: string, index?: number | null}} Place */
/** @typedef {"write" | "needs-key" | "read"} Access */

/**
 * @typedef {object} Answer
 * @property {NamedBytes[]} files
 * @property {string} [refused]
 * @property {boolean} [is_stopped]
 * @property {boolean} [is_conflict]
 * @property {boolean} [can_open_anyway]
 * @property {boolean} [are_paintings]
 * @property {boolean} [is_new_set]
 * @property {Access} [access]
 * @property {View | null} [view]
 * @property {Place | null} [made]
 * @property {string | null} [notice]
 * @property {string} [entry]
 * @property {Edit} [edit]
 */

/** @typedef {{progress?: (done: number, due: number) => void, signal?: AbortSignal}} Watching */
/** @typedef {{id: string, name: string, entry: string, stamp: number, touched: number}} KeptSet */

/**
 * What a home tells the page of its own accord.
 * @typedef {object} Listener
 * @property {() => void} changed The set may have been changed from elsewhere.
 * @property {() => void} restarted The engine began anew, so its versions mean other things.
 * @property {(words: string | null) => void} troubled Why work is not being kept, or that it is again.
 */

/**
 * Where the engine runs and the set is kept.
 * @typedef {object} Home
 * @property {(ask: Ask, files?: NamedBytes[], watching?: Watching) => Promise<Answer>} ask Never throws.
 * @property {() => string | undefined} setId
 * @property {string} keptWhere
 * @property {{list(): Promise<KeptSet[]>, open(id: string): Promise<void>, remove(id: string): Promise<void>}} [shelf]
 */

/**
 * @typedef {object} View
 * @property {number} version
 * @property {string | null} revision
 * @property {string} file
 * @property {string} text
 * @property {boolean} is_bundled
 * @property {boolean} is_whole
 * @property {boolean} is_current
 * @property {string | null} error
 * @property {Problem[]} problems
 * @property {Forms | null} forms
 * @property {Example[]} examples
 * @property {TileSet | null} set
 */

/** @typedef {View & {set: TileSet, forms: Forms}} Shown */

/**
 * @typedef {object} Problem
 * @property {"error" | "warning" | "note"} severity
 * @property {string} code
 * @property {string} file
 * @property {number} line
 * @property {string} message
 * @property {string} help
 * @property {string} words
 * @property {string} label
 * @property {boolean} is_here
 * @property {Place | null} at
 * @property {string | null} key
 */

/** @typedef {{at: Place | null, name: string, count: number, sides: string, picture: Subject}} Tile */
/** @typedef {{picture: Subject, edit: Edit, label: string}} TileOffer */
/** @typedef {{at: Place, id: string, title: string, words: string, is_played: boolean}} Rule */
/** @typedef {{id: string, title: string, steps: number | null, accept: Edit | null, form: Form}} Example */
/** @typedef {{id: string, name: string, picture: Subject}} Pictured */

/**
 * @typedef {object} TileSet
 * @property {string} id
 * @property {string} name
 * @property {Tile[]} tiles
 * @property {Tile[]} other_tiles
 * @property {Edit} new_tile
 * @property {TileOffer[]} shapes
 * @property {TileOffer[]} gaps
 * @property {Rule[]} rules
 * @property {{name: string, label: string}[]} pdfs
 * @property {{to: string, label: string, needs_address: boolean}[]} exports
 */

/** @typedef {{sets: Pictured[], pictures: Pictured[], showpiece: Subject[], most_bytes: number, most_files: number, most_players: number}} Catalogue */

/**
 * @typedef {object} Field
 * @property {"text" | "prose" | "words" | "numbers" | "colour" | "number" | "flag" | "picture" | "menu" | "ticks" | "more"} kind
 * @property {string} key
 * @property {string} label
 * @property {unknown} value
 * @property {string | boolean} [usual]
 * @property {number} [min]
 * @property {number} [max]
 * @property {number} [step]
 * @property {boolean} [has_library]
 * @property {boolean} [is_list]
 * @property {{label: string, keys?: Record<string, unknown>, value?: string}[]} [options]
 * @property {number | null} [chosen]
 * @property {boolean} [is_open]
 */

/** @typedef {{at: Place, fields: Field[]}} Form */
/** @typedef {{name: string, sort: string, picture: Subject, form: Form}} Piece */
/** @typedef {{label: string, about: string, edit: Edit, pictures: Pictured[] | "library" | null}} NewPiece */
/** @typedef {{about: Form, look: Form, print: Form, backs: Form, pieces: Piece[], new_pieces: NewPiece[]}} Forms */

/** @typedef {{label: string, edit: Edit}} Action */
/** @typedef {{label: string, options: Action[], chosen: number | null}} Choices */
/** `targets` has an edit for each part that may take the symbol, and last for the whole tile. */
/** @typedef {{name: string, picture: Subject, targets: (Edit | null)[]}} Emblem */
/** @typedef {Emblem & {take_off: Edit, way: Choices}} PlacedEmblem */

/**
 * @typedef {object} Part
 * @property {string} name
 * @property {string | null} note
 * @property {string} outline
 * @property {number[]} related
 * @property {Action[]} actions
 * @property {Choices | null} end
 * @property {PlacedEmblem[]} symbols
 */

/**
 * @typedef {object} TileParts
 * @property {Tile} tile
 * @property {Form} form
 * @property {Choices[]} sides
 * @property {Choices} middle
 * @property {Part[]} parts
 * @property {PlacedEmblem[]} symbols
 * @property {Emblem[]} tray
 */

/** @typedef {[x: number, y: number]} Point */
/** @typedef {{tile: string, at: Point, rot: number, luck: number, answers: (string | null)[]}} Move */
/** @typedef {{computers: boolean[], seed: number | null, start: string | null, moves: Move[], is_ended: boolean}} Sitting */
/** @typedef {{tile: string, picture: Subject, at: Point, rot: number}} Laid */
/** @typedef {{name: string, colour: string}} Player */
/** @typedef {Player & {score: number, supply: {name: string, count: number, picture: Subject}[]}} Seat */
/** @typedef {{title: string, player?: number, actions: string[], payments: string[], scores: number[]}} Step */
/** @typedef {{name: string, deed: string, place: string | null, point: Point | null, picture: Subject | null}} Choice */
/** @typedef {{player: number, rule: string | null, may_decline: boolean, rolls: number[], choices: Choice[]}} Question */

/**
 * @typedef {object} Table
 * @property {Sitting} sitting
 * @property {Seat[]} players
 * @property {number} player
 * @property {Laid[]} tiles
 * @property {{name: string, picture: Subject, point: Point, size: number, lies: boolean}[]} figures
 * @property {Laid[]} ways
 * @property {Question | null} question
 * @property {{at: Point, rot: number, outline: string}[]} scored
 * @property {Step[]} log
 * @property {number | null} tiles_left
 * @property {boolean} is_over
 * @property {boolean} is_cut_short
 */

/** @typedef {{value: string, interval: string, bar: number | null}} Cell */
/** @typedef {{title: string, columns: string[], rows: {label: string, cells: (Cell | null)[]}[]}} Comparison */
/** @typedef {{headlines: {figure: string, words: string}[], method: string, findings: string[], caveats: string[], tables: Comparison[]}} Report */

export {};
