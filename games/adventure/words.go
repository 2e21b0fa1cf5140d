package adventure

import "strings"

// These lists are drawn from by the seed, so a change to one needs a new Version.

func list(names string) []string { return strings.Split(names, ", ") }

const sword = "sword"

var (
	foundWeapons = list("axe, mace, spear")
	armourNames  = list("chain shirt, round shield, horned helmet, scale coat")
	keyNames     = list("brass key, bone key, copper key, glass key, rusty key, steel key, tin key, black key")
	relicNames   = list("ember heart, moon sceptre, storm orb, sun disc, winter crown, dream lantern")
	chestNames   = list("cedar chest, ebony chest, iron chest, lead chest, oak chest, stone chest")

	materialNames = list("amber, coral, crystal, emerald, garnet, golden, ivory, jade, onyx, opal, pearl, ruby, silver")
	valuableNames = list("bracelet, brooch, chalice, comb, flute, goblet, idol, locket, mask, mirror, ring, tiara")

	vermin    = list("giant rat, cave spider, goblin scout, vampire bat, kobold, centipede")
	brutes    = list("orc raider, hobgoblin, dire wolf, lizard warrior, bandit, gnoll")
	undead    = list("ghoul, skeleton knight, wight, mummy, wraith, banshee")
	overlords = list("lich, young dragon, minotaur, demon, hydra, vampire lord")
	beasts    = list("troll, ogre, basilisk, golem, manticore, wyvern, chimera, cave bear")

	warnings = []string{
		"Beware the %s.", "The %s took two of my fingers.", "Whatever you open, let it not be the %s.",
		"There is nothing in the %s but needles.",
	}

	moodNames = list("Ancient, Ashen, Bleak, Broken, Buried, Cold, Cramped, Crooked, Damp, Dim, Draughty, Dusty, " +
		"Echoing, Forgotten, Frozen, Gloomy, Hollow, Lofty, Mossy, Narrow, Painted, Ruined, Scorched, Silent, " +
		"Sunken, Tiled, Vaulted, Whispering")
)

// roomScenes are scenery alone: they name nothing that a player could mistake for an item or an exit.
var roomScenes = []struct{ name, detail string }{
	{"Armoury", "The racks along the walls were stripped long ago."},
	{"Bakery", "Soot has blackened the ceiling above the ovens."},
	{"Barracks", "Bunks sag in rows."},
	{"Bathhouse", "A green line marks where the water once stood."},
	{"Cavern", "Stalactites drip in the dark."},
	{"Cellar", "The air is sour with old vinegar."},
	{"Chapel", "The pews all face a bare wall."},
	{"Cistern", "A ledge runs round a sheet of still water."},
	{"Cloister", "Feet have worn a groove around its edge."},
	{"Crypt", "The names on the tombs have been chiselled away."},
	{"Forge", "The hearth is choked with slag."},
	{"Gallery", "Pale squares show where pictures hung."},
	{"Garden", "White fungus has taken over the beds."},
	{"Granary", "Husks crackle underfoot."},
	{"Grotto", "Something faintly luminous coats the rock."},
	{"Guardroom", "Tally marks cover one whole wall."},
	{"Hall", "Two rows of pillars hold up the darkness."},
	{"Kennel", "The floor is scored by claws."},
	{"Kitchen", "Grease has set like amber on the flagstones."},
	{"Library", "The shelves hold only pulp."},
	{"Mine", "The props creak under the weight of the hill."},
	{"Observatory", "Unfamiliar stars are carved across the dome."},
	{"Prison", "Every cell stands open."},
	{"Refectory", "One long table has split from end to end."},
	{"Rotunda", "Your footsteps come back from behind you."},
	{"Scriptorium", "Ink has stained the floor."},
	{"Shrine", "Wax has run down the steps in sheets."},
	{"Stable", "The stalls were built for something taller than horses."},
	{"Theatre", "Stone benches curve around an empty stage."},
	{"Workshop", "Sawdust lies in drifts."},
}
