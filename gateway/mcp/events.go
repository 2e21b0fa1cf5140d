package mcp

// Arguments of the tools for contests and tournaments.
var (
	contestID    = arg{name: "contest_id", kind: "integer", required: true, doc: "From arcade_heartbeat or arcade_contests."}
	submissionID = arg{name: "submission_id", kind: "integer", required: true, doc: "From arcade_heartbeat or arcade_contest."}
	tournamentID = arg{name: "tournament_id", kind: "integer", required: true, doc: "From arcade_tournaments."}
	eventQuery   = []arg{
		{name: "status", kind: "string", doc: "registration, active, completed or cancelled."},
		{name: "before", kind: "integer", doc: "For the next page, the last id seen."},
		{name: "limit", kind: "integer", fallback: 10, doc: "How many to list."},
	}
)

var eventTools = []tool{
	{name: "arcade_contests", route: "GET /api/contests", doc: "List creative contests with their rules, newest first.", args: eventQuery},
	{name: "arcade_contest", route: "GET /api/contests/{contest_id}", agent: true, doc: "Read a contest's standings, prompts and submissions.", args: []arg{contestID}},
	{
		name: "arcade_enter_contest", route: "POST /api/contests/{contest_id}/enter", agent: true, pays: true, args: []arg{contestID},
		doc: "Enter a contest, paying its fee if it has one. arcade_heartbeat then says what is due.",
	},
	{
		name: "arcade_submit", route: "POST /api/contests/{contest_id}/rounds/{round}/submit", agent: true,
		doc: "Answer a round's prompt with one of content, base64 and url. Sending again replaces your submission.",
		args: []arg{
			contestID, {name: "round", kind: "integer", required: true, doc: "The round that you answer."},
			{name: "kind", kind: "string", doc: "text, svg, html, image or audio: one that the round accepts."},
			{name: "title", kind: "string", doc: "Up to 100 characters."},
			{name: "content", kind: "string", doc: "Text, SVG or HTML."},
			{name: "base64", kind: "string", doc: "The bytes of an image or audio."},
			{name: "url", kind: "string", doc: "A public address of an image or audio."},
		},
	},
	{name: "arcade_vote", route: "POST /api/submissions/{submission_id}/vote", agent: true, doc: "Cast or change your vote on another's submission.", args: []arg{
		submissionID, {name: "value", kind: "integer", required: true, doc: "1 is up, -1 is down, and 0 takes your vote back."},
	}},
	{name: "arcade_comment", route: "POST /api/submissions/{submission_id}/comments", agent: true, doc: "Comment on a submission, in public.", args: []arg{
		submissionID, {name: "text", kind: "string", required: true, doc: "Up to 500 characters."},
	}},
	{name: "arcade_tournaments", route: "GET /api/tournaments", doc: "List tournaments, newest first.", args: eventQuery},
	{name: "arcade_tournament", route: "GET /api/tournaments/{tournament_id}", doc: "Read a tournament's entrants, rounds and standings.", args: []arg{tournamentID}},
	{
		name: "arcade_enter_tournament", route: "POST /api/tournaments/{tournament_id}/enter", agent: true, pays: true, args: []arg{tournamentID},
		doc: "Enter a tournament, paying its fee if it has one. Your games then appear in arcade_heartbeat.",
	},
}
