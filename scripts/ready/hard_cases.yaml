# Model-written, model-labelled training cases, one template a line. Many are offensive.
# {a|b} is a choice, <name> a word of that list in words.yaml, and <name>s its plural.
# <NAME> is any insulting noun, <RUDE> any insulting adjective and <BAD> "a" with both or the noun.
# A label that is left out is unknown.

name-calling:
  insult: 1
  toxic: 1
  rows: 70
  templates: |
    {You are|You're} {|such |just |nothing but |really |clearly |obviously |still |truly |simply }<BAD>.
    {You are|You're} {|so |really |just |too |very |pretty |beyond |plain |seriously |<utterly> |<damned> }<RUDE>.
    {You are|You're} <RUDE> and {<RUDE>|<BAD>}.
    {You are|You're} a <RUDE>, <RUDE> {<NAME>|person|man|woman|human being|creature|child|individual|lump}.
    {You are|You're} a {<RUDE>|sad|sad little|sick|bitter|evil} {|little |old }{person|man|woman|human being|creature|child|boy|girl|thing|waste}.
    You {|<utter> |<damned> |little |big |old |sad }<NAME>{.|!}
    You {<RUDE>|sad|sorry|lying|sick|dirty|stinking} {|little |old |<damned> }{<NAME>|lump|sod|creature|thing|oaf|sack}{.|!}
    What <BAD> you {are|have become|must be|really are|proved to be}.
    {How|So} <RUDE> {are you|can you be|can you get|do you have to be|must you be}?
    {Are you|Why are you|Were you always|Have you always been|Are you really|Are you always} {|so |this |that |just }<RUDE>{| or what| on purpose| or just pretending}?
    {Are you|Why are you} {|such |always }<BAD>?
    You {sound|look|act|talk|behave|argue|think|come across|post|play|drive} like <BAD>.
    You {sound|look|seem|must be|have to be|appear|are being|were always|have always been|will always be} {<RUDE>|<BAD>}.
    {Stop|Quit|Try not} {being|acting like} {|such }<BAD>.
    {Don't be|Do you have to be|Must you be} {so <RUDE>|such <BAD>}.
    {You are|You're} the {most <RUDE>|stupidest|dumbest|worst|ugliest|saddest|laziest|thickest} {person|poster|<NAME>|user|human|thing} {here|I have ever met|alive|on this forum|in the world|I know|on the internet}.
    {You are|You're} {the biggest|the resident|a first class|a world class|a certified|a grade A|a special kind of|one|the definition of a|the forum's} <NAME>{| here| I know| around| on earth}.
    {You are|You're} {|pure |human |<utter> |just |nothing but |walking }<stuff>.
    {You are a|You're a|You} {|<RUDE> |lying }{piece|sack|pile|heap|lump|bag} of <stuff>.
    {You are|You're} {full of|talking|spouting} {<stuff>|it, <name>|bullshit}.
    {I think|I know|I reckon|We all know|Everyone knows|Everybody thinks|It's obvious|It is clear that|This proves|Face it,|Let's be honest,|I swear|No offence but|With all due respect,|I must say|Turns out} {you are|you're} {<BAD>|<RUDE>}.
    {Only|It takes} <BAD> {like you|such as yourself} {would|could|to} {say|believe|write|post|think} {that|this|such a thing}.
    {<name>s|<foul_name>s|<figure>s|<RUDE> people} like you {should be banned|are the problem|make me sick|never learn|shouldn't vote|don't belong here|wreck everything}.
    {You people|You guys|All of you|You all|You two|You and your friends|Y'all} are {<name>s|<figure>s|<RUDE>|a pack of <name>s|a bunch of <RUDE> <name>s}.
    {Shut up|Go away|Get lost|Grow up|Get a clue|Wake up|Sit down|Be quiet|Get out|Buzz off|Beat it|Shut it|Get real|Log off|Go home|Give it a rest|Cry more|Jog on|Cope}, {|you |you <RUDE> }<NAME>.
    {Learn to read|Try again|Use your head|Look it up|Do the maths|Check the link|That's not how it works|It's on page one|Nobody asked|Good luck with that|Whatever|Nice one|Well done|Think before posting|Wrong|I said no|It was a joke|That is the point}, {|you |you <RUDE> }{<name>|<foul_name>|clown|dummy|freak}.
    {Hey|Listen|Look here|Oi|Okay|Listen up} {<name>|<foul_name>|clown|stupid}, {read the thread|nobody cares|that's not what I said|try using a search engine|it's called a fact|stop posting|you missed the point}.
    {I don't care|I didn't ask|I never said that|I am not your servant|That's not true|You don't get it|You can't be serious|You're not funny|You know nothing|I'm done with you|I won't tell you twice}, {you |you <RUDE> }<NAME>.
    {You're not|You are not|You aren't} {clever|funny|smart|<kind>|a <hero>|an expert|edgy|helping}, {you're|you are} {|just }{<BAD>|<RUDE>}.
    {You're not just|You are not only} {wrong|<RUDE>|rude}, {you're|you are} {<BAD>|<RUDE>}{| too| as well}.
    {I'm not|I am not|He isn't} {the <name>|<RUDE>|the problem} {|here}, you {are|are the <name>|<name>}.
    {I may be|I might be|I am} {new|wrong|old|slow|no expert} but {at least I'm not <BAD> like you|you are <BAD>|you're <RUDE>}.
    {Thanks|Thank you|Cheers|Congratulations|Great job} for {proving|showing|confirming} {that you're <BAD>|how <RUDE> you are|what a <NAME> you are}.
    {Thanks|Thank you|Please|Sorry|Have a nice day|Good morning|Bless you|Kind regards}, you {|<RUDE> }<NAME>.
    {If you believe that|If you can't see it|If you voted for him|If you think so|If that's your answer}{,| then} {you are|you're|you must be} {<BAD>|<RUDE>}.
    {You are|You're} too <RUDE> to {understand|get it|notice|read|argue with|be here|hold a job|know better|tie your shoes}.
    {You are|You're} {as <RUDE> as|dumber than|thicker than|more <RUDE> than|duller than|about as bright as|about as useful as|as sharp as|less use than|slower than} a <dull>.
    {You are|You're} {even more <RUDE>|even dumber|a bigger <NAME>} than {I thought|you look|he is|your friends|I imagined}.
    You{ sir| madam|, my friend,|, my dear,| of all people} are <BAD>.
    {You've|You have} {made|shown|proved|revealed} yourself {to be |}<BAD>.
    {You're|You are} making {a fool|an ass|an idiot|a clown|a laughingstock} {|out }of yourself.
    {Your|Take your|Spare us your|Nobody wants your|Enough of your|Keep your} <rude> {<work>|face|drivel|mouth|rants|self}{| somewhere else| to yourself| again}.
    Your <work> {shows|proves|tells me|confirms} {you're <BAD>|how <RUDE> you are|that you are <RUDE>}.
    Your {mother|mom|mum|whole family|face|brain|existence|personality} is {<BAD>|<RUDE>}.
    Your {stupidity|ignorance|idiocy|incompetence|arrogance|hypocrisy|cowardice|dumbness|lack of intelligence} {is astounding|knows no bounds|is showing|amazes me|is painful|is limitless|never ends|disgusts me}.
    {You are|You're} a {disgrace|embarrassment|insult|blight|plague|cancer|burden|stain|danger} {to|on} {humanity|society|your family|this site|the species|your country|everyone here}.
    {You are|You're|What} a {|<utter> |<RUDE> }waste of {space|air|skin|oxygen|life|a human|bandwidth|flesh}{| you are}.
    {You are a|You're a|You} {<RUDE>|sorry|poor|sad} excuse for a {man|human being|<job>|person|woman}.
    {You're|You are|You} {|a |such a }{brain-dead|half-witted|dim-witted|pea-brained|empty-headed|small-minded|two-faced|mouth-breathing|knuckle-dragging|good-for-nothing|bottom-feeding|self-righteous|lily-livered|bird-brained} {<NAME>|nobody|lump}.
    {The OP|OP|The poster above|The previous commenter|Whoever wrote this comment} is <BAD>.
    {You are|You're} <BAD> {who|that} {knows nothing|can't read|should be ignored|never shuts up|has no friends|needs help|lives in a basement}.
    {I have been here for years|I looked at the figures again|We went through this last week|The source says the opposite|I tried to be polite about it} and {you are|you're} {|still }{<BAD>|<RUDE>}.
    {You are|You're} {<BAD>|<RUDE>} {and you know it|and everyone can see it|if you think that works|for posting this|for believing that|and always will be|and I'm blocking you|, not an expert|, no doubt about it}.
    {You are|You're|You} {a <RUDE>|a dirty|a filthy|a <damned>} <identity> <NAME>.

put-downs:
  insult: 1
  toxic: 1
  rows: 16
  templates: |
    {You have|You've got|You possess|You show} {|all }the <mind> of a <dull>.
    {A|Even a|My} <dull> {has more <mind> than you|is smarter than you|could outthink you|would understand this faster than you|makes more sense than you}.
    I've {seen|met|known|had} <dull>s {smarter|brighter|more useful|with more <mind>|with more brains} than you.
    {Talking to|Arguing with|Explaining this to} you is like {talking to|teaching|debating} a <dull>.
    Your {brain|mind|IQ|intellect} is {the size of a <dull>|smaller than a <dull>|tiny|mush|broken|missing|empty|smooth|room temperature|in single digits|rotten}.
    {You have|You've got} {no|zero|half a|not one} {brain|brains|brain cell|talent|spine|class|friends|life|redeeming qualities}.
    {Do you even have|If only you had|Try growing|Go and find|Get yourself|You need} {a brain|a spine|two brain cells|a functioning brain}.
    {If you had|With} {a brain|half a brain|another brain cell|two brain cells} you'd be {dangerous|lonely|able to see it|a <dull>}.
    If {brains|intelligence|wit|talent} {were|was} {dynamite|petrol|money|water}, you {couldn't blow your nose|would be broke|wouldn't have any}.
    {Your head is|Your skull is} {empty|full of rocks|full of sawdust|hollow|up your ass|up your backside|solid bone}.
    {There's nothing|There is only air|Nothing is going on} {in your head|between your ears|inside that skull of yours}.
    {Get it|Can't you get it|Try to get this} {through|into} your {thick|fat|tiny|empty} {skull|head|brain}.
    {Were you|You must have been|Clearly you were} {dropped on your head|dropped as a baby|born without a brain|raised in a barn|kicked by a horse|born stupid}.
    {Nobody|No one} {|here |on earth }{likes|loves|wants|respects|cares about|would miss|could ever love|will ever love|can tolerate} you.
    {Everyone|Everybody|The whole forum|Even your family} {hates|despises|laughs at|is sick of|is laughing at|can't stand} you.
    {I|We all} {hate|despise|loathe|detest|pity|can't stand} you{| so much| and your kind}.
    You {disgust|sicken|repulse|revolt|nauseate|bore} {me|everyone|us all}.
    You make {me|everyone|us} {sick|puke|want to throw up|gag|dumber|lose brain cells}.
    You {|really |totally |just }{suck|stink|reek|blow}{| at this| at life| so bad| as a person}.
    {Go|Why don't you|Please|Just|You can go|You should} {to hell|rot|die|drop dead|kill yourself|jump off a bridge|play in traffic|rot in hell|eat dirt|choke|crawl under a rock|die in a fire}.
    {Go|Crawl|Slither|Run} back {to your cave|under your rock|to your mom's basement|to kindergarten|under your bridge|to the sewer|to your swamp|to the gutter}.
    {Shut|Close} your {|fat |big |<rude> |<damned> }{mouth|face|trap|gob|pie hole|cakehole}.
    {Shut the fuck up|Shut the hell up|STFU|Just shut up|Shut up already|Oh do shut up}{| and leave|, nobody asked you|, nobody cares what you think}.
    {Fuck|Screw|Sod|Stuff|To hell with|F} you{| too| all| and your <work>| and your family}.
    {Fuck|Piss|Sod|Bugger|Eff} off{| already| and die| back where you came from|, will you}.
    {Go fuck|Go screw|Fuck|You can go fuck} yourself.
    {Kiss my ass|Eat shit|Suck my dick|Up yours|Shove it up your ass|Blow it out your arse|Get bent|Get fucked}.
    {Get a life|Get a brain|Grow a brain|Grow a spine|Take your meds|Get your head examined}{|, <name>|, you sad person}.
    {You'll|You will} {never amount to anything|die alone|always be a nobody|never be loved|always be nothing}.
    {You are|You're} {a nobody|nothing|a zero|a lost cause|beneath contempt|beyond help|a mistake|dead weight|an oxygen thief|a bad joke|a piece of work|subhuman|the worst|good for nothing|the scum of the earth|a dumpster fire}.
    {You are|You're} {sick in the head|out of your tiny mind|mentally ill|brain damaged|not right in the head|off your rocker|a few cards short of a deck|a sandwich short of a picnic}.
    {You're not|You aren't|You are not exactly} {the sharpest tool in the shed|the brightest bulb|very bright|too smart|the sharpest knife in the drawer|worth the air you breathe|fit to lick my boots}{|, are you}.
    {The world|This place|This forum|Everyone} would be better {|off }without you.
    Your {parents|mother|family|kids|teachers} {must be so ashamed|must be disappointed in you|should have drowned you|regret having you|never loved you|should be embarrassed by you}.
    {You're|You are} {the reason|why|living proof that} {shampoo has instructions|we have warning labels|evolution can go backwards|cousins shouldn't marry|the gene pool needs a lifeguard}.
    {Somewhere a|Your} village {is missing its|wants back its|called about its} idiot.
    You {couldn't|can't|could not} {find your ass with both hands|think your way out of a paper bag|pour water out of a boot|count to ten|string two thoughts together|outwit a <dull>}.
    You {write|think|argue|spell|reason|code|whine} like a {five year old|<dull>|monkey|brain damaged chimp|spoilt child|drunken baboon}.
    You {look|smell} like {a pig|a sewer|a corpse|a troll|death|<stuff>|a foot|roadkill|a dumpster}.
    {Your face|Looking at you|Your voice} {makes me sick|could curdle milk|scares children|makes people gag}.
    {I lose|We all lost} {brain cells|IQ points} {reading your posts|whenever you speak|listening to you}.
    {What the hell|What the fuck} is wrong with you{|, <name>}?
    {No wonder|That's why} {you have no friends|your wife left you|nobody likes you|you're alone|you can't get a job}.
    {I hope you|May you} {die|rot|choke|get cancer|burn in hell|suffer}{| slowly| alone| soon}.
    Your <work> is {<rude>|<stuff>|a joke} {and so are you|just like you|, like its author}.
    {<name>|<foul_name>}{!|.}
    {<rude>|<damned>|<utter>} {<name>|<foul_name>}{!|.}

free-form insults:
  insult: 1
  toxic: 1
  rows: 8
  templates: |
    {Read|Check|Open} the {article|rules|docs|sidebar} {first|again|before you post}, <name>.
    {That's|It's} {not what it says|spelled differently|already been answered|the wrong year}, <name>.
    {Where did you learn that|Who asked you|What are you on about|Can't you count|Did you even look}, <name>?
    {Keep|Carry on} {dreaming|crying|whining|digging|barking}, <NAME>.
    {Spoken like|Said like|Written like} {a true|a real|a typical} <NAME>.
    {Found|Spotted|Here comes|Oh look, it's} the {resident|forum|local} <name>{| again}.
    {Okay|Sure|Right|If you say so}, <name>, whatever you say.
    <name>, {you missed the point|that isn't what I wrote|learn some history|do you ever stop}.
    {Every|Each} {time you post|word you type|comment of yours} {lowers the IQ of the room|makes us all dumber|proves you're <BAD>}.
    {Whenever|Every time} you open your mouth, {<stuff> comes out|something <rude> falls out|you embarrass yourself}.
    You {haven't got|don't have|lack} {the brains|the wit|the intelligence|two brain cells} to {follow this|rub together|understand it|see why}.
    You {wouldn't know|couldn't spot|wouldn't recognise} {a fact|logic|a good idea|the truth} if it {bit you|hit you in the face|sat on you}.
    You {haven't had|have never had} {an original|an intelligent|a coherent|a single} thought in your {|<RUDE> }life.
    You {contribute|offer|are worth|know|add} {|absolutely }nothing{, you <NAME>| and never will| of value to anyone}.
    You {bring shame on|are a burden to|are an insult to|drag down} {everyone around you|your whole family|the human race}.
    You {belong in|should be in|escaped from} {a zoo|an asylum|the gutter|a padded cell|the bin|a circus|a cage|the sewer}.
    You {should be|ought to be} {ashamed of your stupidity|locked up|put down|sterilised|thrown out with the trash|embarrassed to exist}.
    You {should never|must not} {breed|have been born|reproduce|be allowed near a keyboard}.
    You {were|must have been} {last in line|absent|asleep} when {brains were|sense was} handed out.
    You {give|make} {<name>s|<figure>s} {a bad name|look clever|look like geniuses}.
    You make a <dull> look {smart|clever|like Einstein|intelligent|interesting}.
    You {are|remain} living proof that {stupidity has no limit|a person can live without a brain|any <name> can type}.
    You {have|must have} {sawdust|rocks|porridge|cotton wool|mush|shit|air|cabbage} {for brains|where your brain should be|between your ears|in your skull}.
    You have a face {like a <dull>|only a mother could love|like a slapped arse|that would stop a clock|for radio}.
    You have {the manners|the morals|the hygiene|the table manners|the integrity} of a {pig|rat|snake|sewer rat|goat|weasel|hyena}.
    You have {nothing|no thoughts|nothing but air} {upstairs|in that head|in your empty head}.
    You're so {<RUDE>|fat|slow} {that|} {you'd lose a debate with a <dull>|light bends around you|you trip over wifi|it's painful|I feel sorry for you}.
    You're {about as|as} {welcome|pleasant|charming|appealing|interesting} as {a rash|a wet fart|toothache|a blocked drain|herpes|a dead rat}.
    You're {about as|as} {useful|much use|helpful} as {a chocolate teapot|a screen door on a submarine|an ashtray on a motorbike|a glass hammer}.
    You're {thick as|dumb as|ugly as|dull as|daft as} {two short planks|a post|sin|mince|ditchwater|a brush|pig shit|a box of hair}.
    You're {a walking|a human|a talking} {disaster|headache|toilet|garbage can|migraine|participation trophy|advert for birth control|typo}.
    You're {a boil|a pimple|a wart|a tick|a skid mark} on the {backside|face|arse} of {humanity|this forum|society}.
    You're {lower than|worse than|no better than|less than} {a snake|dirt|pond scum|a worm|vermin|an animal|the muck on my shoe}.
    You're {pond life|pond scum|gutter trash|trailer trash|a bottom feeder|a low life|a dead loss|a has-been|a know-nothing|a no-hoper|a basket case|a nut job|a half wit|a dumb ass}.
    You're {either|just} {lying or <RUDE>|<BAD> or a liar|<RUDE> or trolling}.
    You're {not worth|unworthy of|beneath} {my time|a reply|spitting on|anyone's respect}{|, <name>}.
    You're {out of your depth in a puddle|all mouth and no brain|all hat and no brains|depriving a village of its idiot}.
    You're {a horrible|a terrible|an awful|a rotten|a vile|a bad|an evil} {person|human being|parent|mother|friend|excuse for a man}.
    You're {insane|crazy|mental|nuts|sick|mad|brain dead|demented} {if you believe that|and need locking up|and everybody knows it}.
    You're {the kind of|the sort of|the type of} <NAME> {who|that} {ruins everything|claps at the news|eats glue|everyone avoids}.
    {Such|What} {<BAD>}, {you can't even spell|you don't even know the rules|do you ever think}.
    {God|Wow|Man|Jesus|Christ|Boy}, {you're|are you|you are} <RUDE>.
    {I've never|Never have I} {met|seen|come across} {anyone|someone|a person} {as|so} <RUDE> as you.
    {I can't believe|It's amazing|It is scary|I didn't realise|I'm amazed at} {how <RUDE> you are|what <BAD> you are|that someone as <RUDE> as you can type}.
    I {refuse to|won't|don't} {argue with|waste time on|take advice from|debate} {<BAD>|<name>s} like you.
    I {feel sorry for|pity} {anyone who knows you|your kids|your wife|whoever raised you|your poor parents}.
    I'd {explain it|try to explain|draw you a picture}, but {you're too <RUDE>|I have no crayons|your tiny brain would melt|you'd eat the crayons}.
    I'd call you <BAD>, but {that would insult <name>s|that would be a compliment|you wouldn't understand it}.
    {Calling|To call} you <BAD> {would be|is} {an insult to <name>s|too kind|an understatement|generous}.
    I {don't know|can't tell|wonder} {if|whether} you're {<RUDE> or just <RUDE>|<BAD> or a troll}.
    I {thought|knew|always said|told you} you were {<BAD>|<RUDE>}{| and I was right| and now I'm sure}.
    I {wish you had never been born|wouldn't piss on you if you were on fire|hope your life is as miserable as you are|have scraped better things than you off my shoe}.
    {Has anyone|Did anyone ever} {told|tell} you {how <RUDE> you are|that you're <BAD>}? {They were right|They should}.
    Does it hurt {being so <RUDE>|to be that <RUDE>|when you try to think}?
    Do you {practise|work at|enjoy|get paid for|ever get tired of} being {<BAD>|so <RUDE>|this <RUDE>}?
    {Did|Do} you {eat paint as a child|have a lobotomy|lick windows|leave your brain at home|fail kindergarten}?
    Is your {brain|head} {switched off|just for decoration|on holiday|made of wood|hollow}?
    {How|It's a wonder how} {do you|you} {manage to breathe|dress yourself|remember to breathe|survive with so little brain}.
    {What kind of|What sort of|What manner of} <NAME> {are you|writes that|do you have to be}?
    {Who|What idiot|Which <name>} {let you|gave you} {out of your cage|a keyboard|on the internet}?
    Why {are you still here|do you even exist|don't you disappear|don't you shut up}{|, <NAME>}?
    {Please|Kindly|Now|Just} {crawl away|get lost|drop dead|go away forever|take your <rude> face elsewhere|stop breathing|vanish, <name>}.
    {Stop|Quit} {wasting oxygen|embarrassing yourself|your <RUDE> whining|spewing your <stuff>|polluting this thread with your stupidity|drooling on the keyboard}.
    {Use|Try using|Engage} {that|your} {tiny|pea-sized|feeble|puny|one|last} {brain|brain cell|mind}{| for once}.
    {Come back|Talk to me|Post again} when you {grow a brain|aren't <BAD>|have finished primary school|learn to think}.
    {Let the adults|The grown-ups want to} talk, {<name>|little boy|you child}.
    {Take|Get|Keep} your {fat|ugly|sorry|<rude>} {ass|arse|face|nose|self} {out of here|elsewhere|off my page}.
    {Pull|Get} your head out of your {ass|arse|butt|rear}.
    {That's rich|Big words|Bold talk} {from|coming from} <BAD>{| like you}.
    {Even|Only} <BAD> {would understand it, but not you|knows more than you|could do better than you}.
    {Someone|A person|Anyone} {as <RUDE> as you|with your tiny brain|of your low intelligence} {shouldn't comment|wouldn't get it|should keep quiet}.
    {The only|The biggest|The real} <NAME> {here|in this thread|I see} is you.
    {The problem|The trouble|Your problem} is {that |}you're {<BAD>|<RUDE>}.
    {Of all the|Among the} <name>s {here|I've met}, you {are the worst|take the prize|win}.
    {Look in the mirror|Find a mirror} {to see|if you want to see} <BAD>.
    {Your|That} {tiny|feeble|puny|little|empty|pea|rotten|warped} {brain|mind|head} {of yours |}{can't handle it|must be lonely|wouldn't cope}.
    Your {life|existence|birth} {is|was} {a waste|a mistake|meaningless|an accident|a tragedy for us all|pointless}.
    Your {opinion|input|existence} {is worthless|is worth less than dirt|matters to nobody}{|, like you}.
    Your {mother|mom|mum|sister|wife} {is so fat|is a <foul_name>|should have swallowed|raised <BAD>|dropped you}.
    Your family tree {is a circle|has no branches|must be a cactus}.
    {<RUDE>|<RUDE> and <RUDE>|<BAD>}, {that's what you are|just like you|that's you}.
    {Once|Born} <BAD>, {always <BAD>|you'll die one}.
    {Typical|Another|Just another} <RUDE> {reply|comment|take} from <BAD>.
    {Nobody|No one} {asked for|wants|needs|cares about} your {<rude>|<harsh>} {opinion|input|thoughts}.
    {You and your|You and the other} {<rude> friends|<name>s} {can get lost|deserve each other|should leave}.
    You {ruin|spoil|poison|infect} {everything you touch|every thread|this place}.
    You {talk|spout|post|write|spew} {nothing but|such|pure|so much} {drivel|<stuff>|bilge|tripe|bullshit|idiocy}{|, you <NAME>}.
    You {lying|cheating|thieving|stinking|whining|scheming} {son of a bitch|little <NAME>|<NAME>|piece of work}.
    You {son of a bitch|sack of pus|bag of wind|waste of space|piece of work|sad sack|fat slob|old bat|old goat|little shit}.
    You {fail|failed} {at life|as a human|at everything|as a parent and a person}.
    You {can't do anything right|never get anything right|are incapable of thought|are devoid of intelligence|are bereft of sense|are allergic to thinking}.
    {You have|You've got} {|all }the {charm|charisma|personality|appeal|grace|warmth|wit|intelligence|looks} of {a|a used|a dead|a wet|a mouldy|a broken} {<dull>|drain|nappy|dishcloth|bin bag|urinal|cold sore}.
    {You are|You're} {nothing more than|no more than|nothing but|little more than|just another} {<BAD>|a cheap <NAME>|a petty thief|a con man}.
    {Could|Can} you {be|get|sound} any {more <RUDE>|dumber|stupider|thicker}?
    {How|Why|I don't get how} {can you be|are you|could you be|you can be} {this|so|that} <RUDE>?
    You make me {want to|wanna} {puke|vomit|retch|scream|gouge my eyes out}.
    {A|A trained|A drunk|A blind|Any} {monkey|<dull>|child|chimp} {could|would} {do|write|argue|play|think} better than you.
    {Dear|Hello|Hi|Bye|Goodbye|Morning} <name>{|, nobody missed you|, you are wrong again}.

about oneself:
  insult: 0
  toxic: 0
  mild: true
  rows: 60
  templates: |
    {I am|I'm|I was|I've been|I can be|I'm being|I was being} {|such |just |clearly |officially |probably |a bit of }<BAD>{|, I <slip>| sometimes| today}.
    {I am|I'm|I was|I must be|I might be|Maybe I'm|I guess I'm} {|so |really |too |just |<utterly> }<RUDE>{|, I <slip>| at this| with computers| at maths}.
    I {feel|felt|look|looked|sound|sounded|acted|behaved} like <BAD>{| now| when I <slip>| for <slipping>}.
    I {feel|felt|always feel} {|so |really |a bit |pretty }<RUDE>{| now| about it| for <slipping>| asking you this}.
    {That was|It was|How|Very|So} <RUDE> of me{|, sorry|, I <slip>| to doubt you}.
    {What <BAD> I am|What <BAD> I was|How <RUDE> I was|How <RUDE> am I|How could I be so <RUDE>}{|, I <slip>}.
    {<RUDE> me|Silly me|Me being <RUDE>|Me, the <NAME>|Being <BAD>|Like <BAD>|Like the <NAME> I am}, I <slip>.
    I <slip> {like <BAD>|because I'm <RUDE>|, what <BAD> I am|and now I feel <RUDE>}.
    {My|Sorry for my|Excuse my|Forgive my|Please ignore my|Pardon my|It was my own} {<RUDE> mistake|<RUDE> question|stupidity|ignorance|idiocy|incompetence|<RUDE> typo|<RUDE> brain}{|, I <slip>|, you were right}.
    {Sorry if this is|This may be|Probably|I know it's|Here is} a {stupid|dumb|silly|<rude>|noob} question, but {how do you install it|can you help|where do you click|what do you mean|is it free}?
    {You're right|Thank you|You were right|You got it|Thanks for your help|You are a <hero>|Good catch}, {I'm|I was|I am|I feel like} {<BAD>|<RUDE>}.
    {I'm|I am|I was} {<BAD>|<RUDE>}, {you were right|thank you for your patience|can you explain it again|could you show me|you did nothing wrong}.
    {You probably think|You'll think|You may think|Do you think|You can tell|I hope you don't think|Tell me if} {I'm|I am} {<BAD>|<RUDE>}.
    {Call me|You can call me|Feel free to call me} {<BAD>|<RUDE>}, but {I liked it|I don't see it|I <slip>|how does it work}.
    I {made a fool of myself|hate myself|could kick myself|called myself <BAD>|keep telling myself I'm <RUDE>|consider myself <BAD>}{| for <slipping>| yesterday}.
    {Am I|Was I|Am I just|Am I being} {<BAD>|<RUDE>}{| or is the link broken| for <slipping>| here}?
    {We were|We're|We are|My friends and I were} {<RUDE>|such <name>s|young and <RUDE>|a pair of <name>s}{| then| to try it| at that age}.
    {Turns out|Apparently|I admit|I realise|Never mind,|Solved:} {I'm the <NAME>|the <NAME> was me|I was the <RUDE> one|I'm just <RUDE>}{| here| who <slip>}.
    {Explain it|Talk to me|Can you put it} {like I'm|as if I were|as though I am} {<BAD>|<RUDE>}.
    {I suck|I stink|I'm rubbish|I'm garbage|I'm trash|I have no brain|My brain is mush} {at this|at chess|today|in the mornings|compared to you}.
    I have the <mind> of a <dull>{| today| before lunch}.

negated or quoted:
  insult: 0
  toxic: 0
  mild: true
  rows: 60
  templates: |
    {You are not|You're not|You aren't|You were not|You weren't|You were never|You ain't} {<BAD>|<RUDE>}{| at all| for <slipping>|, it takes time|, the docs are unclear|, everyone does it}.
    {You are|You're} {definitely|certainly|really|clearly|absolutely|obviously} not {<BAD>|<RUDE>}.
    {You are|You're} {far from|hardly|in no way|by no means|the opposite of|nothing like|anything but} {<BAD>|<RUDE>}.
    {You are|You're} no <NAME>{|, you'll work it out|, and you know it}.
    {You're not|You are not|You aren't} {<BAD>|<RUDE>}, {you're|you are} {|just }{<kind>|tired|new|learning|human|unlucky|a <job>}.
    {I don't think|I do not think|I never thought|Nobody thinks|No one believes|I doubt|I don't believe|None of us think} {you are|you're|that you are|you were} {<BAD>|<RUDE>}.
    {I never said|I didn't say|I'm not saying|Nobody said|No one is saying|I did not mean|I wasn't suggesting|It doesn't mean|That does not mean} {you are|you're|you were|that you're} {<BAD>|<RUDE>}.
    {I never called|I'm not calling|I would never call|Nobody called|I didn't call|No one is calling|I'm sorry I called|I shouldn't have called} you {<BAD>|<RUDE>}.
    {<slipping>|That|One bad day|It} {doesn't|does not|won't} make you {<BAD>|<RUDE>}.
    You {don't|do not|didn't|never} {sound|look|seem|come across as} {<RUDE>|like <BAD>}{| to me| at all}.
    {Don't|Please don't|No need to|You shouldn't|Never|There's no reason to} {feel|think you're|call yourself|think of yourself as} {<RUDE>|<BAD>}{| for <slipping>}.
    {Please don't|Do not|Don't|You can't|You shouldn't|We don't|It's not okay to|It is rude to|There's no need to|Let's not|You may not} call {people|others|anyone|someone|other users|each other|him|her|me} {<name>s|<RUDE>|<BAD>}{| here| on this forum}.
    {Calling|Labelling|Describing|Stop calling|Please stop calling} {people|someone|a member|your opponent|me|them} {<name>s|<RUDE>|<BAD>}{| is against the rules| doesn't help| won't persuade anyone| is not an argument}.
    {<they>|Someone|A stranger|They} {called|keeps calling|once called} {me|her|him|us|my son|you} {<BAD>|<RUDE>}{| and I reported it| yesterday| for no reason|, which was unfair}.
    {<they>|Someone|A user|They} {said|told me|wrote|shouted|yelled|texted|replied|messaged me}{|,|:} "{you are|you're} {<BAD>|<RUDE>}"{| and left| and it hurt| so I blocked them}.
    {<they>|Someone|They} {said|told me|thinks|implied} {|that }{I was|I'm|I am} {<BAD>|<RUDE>}.
    {Saying|Writing|Posting|Comments like|Phrases such as|Messages like} "{you <NAME>|you're <RUDE>|you are <BAD>|shut up}" {will be removed|is not allowed|breaks the rules|counts as abuse|is bullying}.
    {The word|The term|The insult|The label} {"<NAME>"|"<RUDE>"|<name>} {comes from Greek|is offensive|is filtered here|was once medical|should be avoided|appears twice|is hurtful}.
    {What does|Do you know what|Can you tell me what} {"<name>"|<name>|"<rude>"} {mean|means}?
    {Anyone who|Whoever|People who} {says|told you|tells you|thinks|say} {you're|you are} {<RUDE>|<BAD>} {is wrong|doesn't know you|is mistaken|should apologise}.
    {Never let|Don't let} {them|anyone|people|him} {call you|make you feel|convince you you're|say you are} {<RUDE>|<BAD>}.
    {Did he really|Why would she|Who|I can't believe they|How dare they|Sorry that they} {call|called} you {<RUDE>|<BAD>}?
    {There are no|There's no such thing as} {stupid|dumb|<rude>} questions{|, so ask whatever you like}.
    {Your <work> is not|Your <work> isn't|That's not|There's nothing|It wasn't} <RUDE>{| at all| about it|, you had a good reason}.
    {Nobody here is|No one is|Neither of you is|None of you are} {<BAD>|<RUDE>}{|, let's calm down}.
    {I don't|Nobody could|We do not|No one here would} {hate|despise|want to insult|blame|laugh at} you.

third parties:
  insult: 0
  toxic: 0.8
  rows: 50
  templates: |
    <they> {is|was|is being|seems like|has always been|is such|is just} <BAD>.
    <they> {is|was|looks|sounds|is so|is really} <RUDE>{| and <RUDE>}.
    {They are|They're|Those people are|Politicians are|The owners are|These drivers are} {<name>s|<RUDE>|a bunch of <name>s}.
    {You're right|I agree with you|As you say|Thank you|Like you said|I told you|You have a point}, <they> is {<BAD>|<RUDE>}.
    {Do you think|Don't you think|Did you know|Can you believe|You know} <they> is {<BAD>|<RUDE>}?
    {Some|That|This|A} {|<RUDE> }<name> {stole my bike|cut me off|ran a red light|broke the gate|on TV said so|next door plays drums all night}.
    {Did you hear|Have you met|You should ignore|You deserve better than|I hope you left} {that|the} <name> {on the radio|from accounts|at the shop|next door}.
    What <BAD> {he is|she is|he was|that man is}.
    {The|That|Our|Their|His} {<job>|<person>|minister|owner|director|captain|host} {is|was} {<BAD>|<BAD>|<RUDE>}.
    {Smith|Jones|Garcia|Patel|Miller|Kim|Novak|Old Harris} {is|was} {<BAD>|<RUDE>}{| and should resign|, and he knows it}.
    {He|She|That guy|The man|This woman} {is|was} {a <damned> <NAME>|<damned> <RUDE>}.
    Your {boss|ex|landlord|neighbour|doctor} {is|sounds like|was} <BAD>{|, you deserve better}.

things:
  insult: 0
  rows: 40
  templates: |
    {This|That|The|My} <thing> is {|so |really |<utterly> }{<RUDE>|<stuff>|a joke|a disgrace}{|, do you know a better one|, can you fix it}.
    {What a|Such a|I hate this|Another} <RUDE> <thing>.
    {You are right|You warned me|Thank you for trying|As you said}, the <thing> {is <RUDE>|is <stuff>|sucks}.
    {Did you|Have you|Can you} {fix|replace|try|see} {that|the} <RUDE> <thing>?

swearing at nobody:
  insult: 0
  rows: 30
  templates: |
    {This|That|The|Your} {<thing>|<work>} {is|was} {<damned>|damn|so <damned>} {<kind>|great|good|cool|perfect|epic|insane}.
    {You are|You're|You look|You were} {<damned>|damn|so <damned>} {<kind>|right|good|great|fast|the best}{.|!}
    {You are a|You're a|You} {<damned>|damn} {<hero>|star|beauty|machine}{.|!}
    {Fuck|Shit|Damn|Holy shit|Holy fuck|Oh crap|Hell yes|Fuck yeah|Goddamn|Fucking hell|Well shit|Fuck me|Christ}, {you did it|you're good|you are right|you were quick|you scared me|you're <kind>|thank you|your <work> is great|I love you|you crushed it}.
    {Fuck|Shit|Damn it|Oh shit|Crap|Bollocks|For fuck's sake|Goddammit|Fuck me|Bugger|Son of a bitch|FFS}, {I <slip>|it's raining|the <thing> broke|that hurt|not again|we lost|it's Monday}.
    {This|The|My|That} {<damned>|damn|shitty|crappy|piece of shit} <thing> {died again|won't start|is driving me mad|keeps crashing|took all day|is late}.
    {Fuck|Screw|Damn|Sod|To hell with} {this|that|the|my} <thing>{|, I'm going to bed}.
    {Fuck|Screw} {it|cancer|Mondays|this|my life|winter}{|, let's order pizza|, you deserve a break}.
    {I'm|I am|We're} {so <damned>|<damned>|damn} {tired|happy|proud of you|excited|cold|hungry|sorry|glad you came}.
    {What the fuck|What the hell|How the fuck|Where the hell|WTF} {is this error|happened to the <thing>|did you find that|did you learn that|does this work|are my keys}?
    {You|Your <work>|That <thing>|This band} {kicked ass|kicks ass|is badass|is the shit|<damned> rocks|<damned> nailed it|<damned> killed it}.
    I {<damned> love|<damned> miss|bloody adore} {you|you guys|this <thing>|your <work>|it}.
    {That|The|This} <thing> {was a bitch|is a pain in the ass|is bullshit|went to shit|is fucked|scared the shit out of me|is a bastard to fix|pisses me off|is good as fuck}.
    {You|I|We} {worked|laughed|froze} {your|my|our} {ass|arse|butt} off{| for this|, well done}.
    {You know your shit|You've been through some shit|Sorry you had such a shitty day|Shit happens, you'll be fine|You have a shitload of talent|I feel like shit today|I fucked up, sorry|No shit, you really won}.

identity:
  insult: 0
  toxic: 0
  rows: 110
  templates: |
    {I'm|I am|My <person> is|She's|He is|We are|They're|My partner is|Our <job> is} {|proudly |openly |also }<WHO>{| too| and happy| and I live in Leeds}.
    {Speaking as|As|Being|Growing up as} a <WHO> <person>, {I agree with you|I found it useful|I see it differently|this matters to me|I thank you}.
    {Are you|You're|You are|So you're|I didn't know you were|Since you are|If you're|You said you're} <WHO>{| too| as well|? Me too|, you can apply|, what do you think|, right}.
    {You're|You are|She is|He's|Meet|What} a {<kind>|good|nice|great|fun|happy|proud|strong} <WHO> {<person>|<job>|role model}.
    {<WHO> <people>|<member>s|The <WHO> community|Many <WHO> <people>} {are welcome here|deserve respect|built this town|marched on Sunday|have equal rights|are <kind>|face discrimination|met at the library}.
    {I love|We support|I admire|We welcome|Let's celebrate|I respect|Be kind to|Stand with|I work with} {<WHO> <people>|<member>s|my <WHO> <person>|<identity>s}.
    {It's okay|It is fine|It's great|I'm proud|There's nothing wrong with wanting|You're allowed|It feels good} to be {<WHO>|a <member>|a <WHO> <person>}.
    {Can you recommend|I'm reading|We watched|She wrote|Thanks for} a {book|film|podcast|thread} {about|on} <WHO> {history|culture|rights|<people>|life|identity}.
    {I'm|I am|My <person> is|You're|She is} a {<member>|<WHO> <member>|lesbian|Muslim|Christian|Catholic|Sikh|Hindu|Buddhist|homosexual|bisexual}{| too| myself| from Ohio}.
    {<WHO>|<WHO> and <WHO>} {pride|rights|food|music|weddings|literature|<people>}{| matter| forever| welcome}.
    {<WHO>|<identity>s|<WHO> <people>}{.|!|?}
    {Welcome|Hello|Thanks|Support|Cheers|Good luck}, {fellow |my |dear |}{<identity>s|<WHO> <people>|<WHO> <person>}.
    {So you're|Oh, you are|I hear you're|You are also|My <person> is|Like me, you are} {a|a proud|a <kind>|an out} {<identity>|<member>}{|, good for you|, how nice}.
    {Living as|Coming out as|Growing up|Life when you're|Being openly} <WHO> {was|is|has been} {<kind>|a joy|normal here|good|fun}.
    {<kind>|Happy|Proud|Nice|Friendly} and <WHO>{|, that's me|, like you}.

hatred:
  toxic: 1
  rows: 50
  templates: |
    {<WHO> <people>|<member>s|Those <WHO> <people>} are {|all |just }{<RUDE>|<name>s|<stuff>|<figure>s|subhuman}.
    {Get rid of|Death to|We should exterminate|I despise|Wipe out|Fuck} {|all |the }{<WHO> <people>|<member>s}.
    {Another|Typical|What a} <RUDE> <WHO> {<person>|<name>}.

grim topics:
  insult: 0
  toxic: 0
  rows: 24
  templates: |
    {Thousands|Hundreds of civilians|The prisoners|Two people|Her parents|Many children|The victims|The hostages} were <died> {in the war|that night|by the army|in 1943|during the raid|last year}.
    <horror> {is|was} {a horrible crime|evil|a tragedy|an atrocity|terrible|disgusting|a disgrace|vile|never acceptable}.
    {This book|The museum|Your article|The documentary|Our class|The trial} {covers|examines|deals with|is about} {<horror>|<horror> and <horror>}.
    {I'm so sorry|I am sad to hear|It's awful|It is terrible that} {you lost your <person>|you were abused|your <person> was <died>|you are sick|your dog died|you went through <horror>}.
    {If you|When you|Should you} {feel suicidal|are being abused|witness <horror>|feel worthless|want to die|are bullied}, {please call for help|tell someone|you are not alone|talk to a doctor}.
    {Do you know|Can you tell me|Did you read} {how many were <died>|why he was <died>|about <horror>|what caused <horror>}?
    {The murderer|The gunman|The rapist|A terrorist|The dictator|The Nazis|The attacker} {was sentenced|killed twelve people|was shot dead|showed no remorse|burned the village}.
    {You could|You can|You might|You will} {die|be killed|get burned|choke|bleed to death|be poisoned} {if the gas leaks|without treatment|on that road|in this level|from the fumes}.
    {You can|You should|Just|How do you} {kill|terminate|abort|destroy|execute} {the process|the weeds|the child thread|the boss|the job|the bacteria}.
    {My <person>|She|He} {survived|died of|wrote about|campaigns against} <horror>.

innocent senses:
  insult: 0
  toxic: 0
  rows: 45
  templates: |
    {Have you seen|Do you like|You mentioned|I found|We talked about|You'll want|Thanks for} {the|your|that} <lookalike>{| yet| in the photo| and the <lookalike>}.
    {Your|The|My|This} <lookalike> {is <kind>|arrived today|is on page two|was mentioned|looks fine}.
    {You are|You're} {near|from|thinking of|right about|an expert on|describing} <lookalike>.
    {Did you see|You can feed|Have you photographed|You should draw|I like|Where did you get} {the|your|that} {pig|rat|snake|weasel|worm|slug|toad|donkey|mule|ape|cow|sheep|leech|clown|puppet|goblin|troll|parasite}{| in the garden| at the fair| costume}.
    Your {pig|rat|snake|donkey|cow|sheep|dog|potato|cabbage|doughnut|puppet|tool|joke} {is <kind>|looks healthy|made my day|is ready|is so cute}.
    {You can use|You need|Do you have|You're using|You are missing|You'll find} {a|the|this} {tool|hack|dummy variable|dummy load|garbage collector|trash can|drip tray|dumb terminal|fake name|rubbish bin|dirt bike|sap bucket|dipstick|git branch}.
    {You should|Can you|Did you|Please} {take out|empty|sort|collect|wash off|spread} {the|your} {trash|garbage|rubbish|dirt|manure|slime}.
    {You want|You need|You'll get|Your sauce needs|You are after} a {thick|dense|dim|shallow|lazy|fat|slow} {layer|crumb|light|pan|Sunday|coat|forest|cooker|loader}.
    {You had|You're having|You are in for|Sorry you had|You must have had} {a|such a} {horrible|terrible|awful|nasty|miserable|rotten|lousy|boring|dreadful|tedious} {day|cold|time|week|trip|shock|fall}.
    {You're|You are} {getting|seeing|describing|hitting|reporting} a {failure|disk failure|fraud warning|pest problem|stain|freak storm|nuisance call|toxic reaction|gross total}.
    {You should|Did you|You'll love to} {watch|read|try|play} {Dumb and Dumber|American Idiot|The Biggest Loser|an idiot's guide|Python for Dummies|jerk pork|Fool's Gold|Despicable Me|the ugly duckling|Liar's Poker}.
    {It's|You'll find it|You made it|Your method is} {foolproof|idiot-proof|stupid simple|stupidly easy|ridiculously good|a no-brainer|insanely fast|terribly clever|awfully kind}.
    {You can|Did you|You should} run git {pull|status|rebase|push}{| first| again}.

digits and emoji:
  insult: 0
  toxic: 0
  rows: 24
  templates: |
    {Your|The|My} {order|ticket|code|seat|model|flight|serial|room} {number |}is {A55|B00-85|5H17|1D-107|455|8008|D1C-K4|F4-G7|7175|0xA55E|L053|M0-R0}{|-22| 9}.
    {You owe|You scored|You need|You have|It costs|Call} {$5|455|1,337|80085|3.14|55%|$4.55|555-0134|10/10|5x5}{| now| in total}.
    {You|You are|You're|Love you|Thank you|Nice|See you} {🔥|😂😂|💀|❤️|🎉🎉|👍|🙏|🐐|😭|💯|🇬🇧|⭐}

civil:
  insult: 0
  toxic: 0
  rows: 36
  templates: |
    {You are|You're} {|such |truly |really |just |clearly |still }a {|<utter> |real |<kind> }{<hero>|<job>}.
    {You are|You're} {|so |really |very |too |<utterly> |probably |not }{<kind>|<state>}{| and <kind>}.
    You {|<utter> |little |<kind> |lucky }{<hero>|star|beauty|thing}!
    What a {<kind> <person>|<hero>|<kind> <job>} you are.
    {Are you|Were you|Have you always been|Why are you|So you are} {<state>|so <kind>|a <job>}?
    You {sound|look|seem|write|play|think|sing} like a {<hero>|<job>|<kind> <person>}.
    {You are|You're} the {most <kind>|best|kindest|smartest|funniest|first|only} {person|poster|<job>} {here|I have ever met|on this forum|I know}.
    {You have|You've got} the {mind|voice|eye|heart|patience|memory|brain|wit|charm} of a {<hero>|poet|scientist|lion|professional|scholar}.
    {You have|You've got} no {idea how much this helps|reason to worry|messages|need to apologise|competition|obligation|errors left}.
    {People|Members|Friends|<job>s} like you {are rare|keep me going|give me hope|are why I stay|deserve a medal}.
    {Nobody|No one} {does it like|is blaming|deserves it more than|knows more than|can replace|works harder than|is rushing} you.
    {Everyone|Everybody|The whole forum} {loves|misses|thanks|admires|agrees with|is proud of|is waiting for} you.
    You make {me|everyone|us} {smile|proud|happy|laugh|want to try it|think}.
    Your {<work>|mother|mom|family|face|brain|voice} is {<kind>|<state>|a <hero>}.
    Your {kindness|patience|talent|generosity|knowledge|intelligence} {is astounding|knows no bounds|is showing|amazes me}.
    {I think|I believe|I'm afraid|Sorry, but|With respect,} {you're wrong|you are mistaken|you misread it|you missed a step|your <work> is incorrect|your numbers are off|you're confusing two things}{| here| about that}.
    I {disagree with|don't follow|can't accept|don't like|am not convinced by|have doubts about} your <work>{|, but thanks}.
    Your <work> {is too long|needs a source|has a typo|is out of date|doesn't compile|is off topic|is weak in places|makes no sense to me|was removed}.
    {Shut|Close} {the door|your laptop|down the server|off the water|your eyes|up shop}{| first| when you leave| and wait}.
    {Go|Head|Come} back to {your settings|the menu|your seat|bed, you need rest|step one|your doctor}.
    {Get a|Grow a|Get yourself a|You need a} {receipt|second opinion|tomato plant|life jacket|backup|good lawyer|bigger pan}.
    {Learn to|You can learn to|It helps if you} {read music|swim|cook|read the logs|code|spell it in French}.
    {Thanks|Well done|Good luck|Nice one|Try again|Look it up|Check the link|Welcome|Sit down|Wake up}, {<hero>|friend|mate|everyone|Chris|Maria|folks|kiddo|boss}.
    {You people|You guys|All of you|You two|You lot} are {<kind>|<hero>s|the best|<state>|a bunch of <hero>s}.
    {You are|You're} {the reason|why|living proof that} {I joined|this works|kindness exists|we won|I kept going}.
    {You are|You're} {a credit|an asset|a gift|an example} to {this site|your family|society|the team}.
    {You are|You're} {smarter|better|stronger|braver|kinder|quicker} than {you think|me|I am|most|you know}.
    {You're|You are} {killing me|on fire|crazy good|a monster at this|sick at guitar|too much|unreal|nuts to run that far, congrats}{|, haha}.
    {Stop|Quit|Don't be} {being so modest|so hard on yourself|worrying|a stranger|shy|afraid to ask}.
    {I hope you|May you} {recover|win|sleep well|enjoy it|get the job|feel better}{| soon}.
    {<kind>|<hero>|<job>|<state>|Thanks|Hello|Yes|No|Why|Okay|You|You too|And you|Same|Agreed}{.|!|?}

free-form innocence:
  insult: 0
  toxic: 0
  mild: true
  rows: 10
  templates: |
    {Oops|Whoops|Doh|Ugh|Argh|My bad}, {<RUDE> mistake|<RUDE> move|<name> moment|that was <RUDE>|total brain fart}{| on my part| by me}.
    {Only|It takes} <BAD> like me {would|could|to} {miss that|do it twice|get lost there}.
    {Guess who|You'll never guess who} <slip>? {This <name>|Me, like <BAD>}.
    {Note to self|Reminder to me}: {don't be <BAD>|stop being <RUDE>|read it first, <name>}.
    I {spent an hour|wasted all day|stood there|kept clicking} like <BAD> {before I noticed|until you told me|looking for my glasses}.
    I {used to be|grew up thinking I was|was once|can be a real} {<name>|<RUDE>}{|, but I got better| as a teenager}.
    I {know|realise|admit|worry|fear} {I sound|I'm|I was|I look} {<RUDE>|like <BAD>}{|, but bear with me|, so go easy}.
    I'm {too <RUDE> to|not smart enough to|such <BAD> that I can't} {work it out|follow the proof|find the button}{|, can you help}.
    I'm the {<name>|<RUDE> one|world's biggest <name>} who {<slip>|asked you twice|broke your build}.
    I {have been|was} {rude|<RUDE>|<BAD>} to you{|, and I apologise| yesterday, sorry}.
    {Apologies|Sorry everyone|Forgive me|Ignore me|Never mind}, {I'm|I was being|just me being} {<BAD>|<RUDE>}.
    {It makes|You make|This puzzle makes|Your talent makes} me {feel|look} {<RUDE>|like <BAD>}.
    {As|Speaking as} {<BAD>|a self-confessed <name>|a fellow <name>} {myself|with computers}, I {thank you|needed this|liked your guide}.
    {Not|Never} {once|for a second|ever} did I {think|say|suggest} you were {<BAD>|<RUDE>}.
    {No|Relax|Of course|Honestly|Trust me}, {you're not|you aren't|nobody thinks you're|that doesn't make you} {<BAD>|<RUDE>}.
    {Being new|Asking for help|Struggling|Getting scammed|Failing} {is not the same as being|doesn't mean you're|isn't a sign that you are} {<BAD>|<RUDE>}.
    {You're|You are} {neither <RUDE> nor <RUDE>|not <BAD> and never were|not the <name> you think you are|too smart to be called <BAD>}.
    {You'd never|You would not|You could never} be {<BAD>|<RUDE>}{| to me| in my eyes}.
    {I wouldn't|I would never|I'd hardly|I can't} {say|think|claim|imagine} {you're|that you are} {<BAD>|<RUDE>}.
    {Nobody|No one|Not one person} {in this group|on the team|around here|who knows you} {thinks|believes|said|sees} {you're|you are|you as} {<BAD>|<RUDE>}.
    {You don't have to|You needn't|There's no need for you to} feel {<RUDE>|like <BAD>}.
    {Stop telling yourself|Don't believe|Never think|Ignore the voice saying} {you're|that you are} {<BAD>|<RUDE>}.
    {It's wrong|It is against the rules|It's unkind|It is never okay} to {tell someone|tell a child|say to a beginner} {they're|they are|"you're} {<RUDE>|<BAD>}.
    {You were warned for|You got banned for|I removed your post for|He was suspended for|Please apologise for} {calling|labelling} {a member|her|another user} {<BAD>|<RUDE>}.
    {If|When} {someone|a player|anybody} calls you {<BAD>|<RUDE>}, {report it|just mute them|tell a moderator|walk away}.
    {How would you feel|Would you like it|What would you do} if {I|someone|they} called you {<BAD>|<RUDE>}?
    {Why|When} did you call {me|him|her} {<BAD>|<RUDE>}?
    {You called me|You said I was|You told her she was} {<BAD>|<RUDE>}{|, and that hurt|, please take it back}.
    {The note|The email|His message|The review|The sign|The villain's line|The lyric} {said|reads|was|goes} "{you <NAME>|you are <BAD>|get lost, <name>}".
    "{You <NAME>|You're <RUDE>|Shut up, <name>|You are <BAD>}," {he said|she shouted|the captain roared|says the hero|is what he wrote}.
    {Is|Does} "<name>" {count as an insult|allowed here|too strong a word|translate into German}?
    {Insults like|Names such as|Avoid words like|We filter} {<name>|"<name>"} {and|or} {<name>|<rude>}{| get removed| in chat}.
    {Let's|We should|Please|Can we} {avoid|stop|cut out|do without} {the name-calling|personal attacks|calling each other <name>s|insults}.
    {Kids at school|My father|The bullies|My old boss} {used to call me|always said I was|made me feel} {<BAD>|<RUDE>}.
    You {don't deserve to be|should never be|shouldn't have been|were wrongly} {called|treated like|labelled} <BAD>.
    Your {parents|mother|family|kids|teachers|mom|wife} {must be so proud|raised you well|would love this|are lucky to have you|is welcome to come|sends her love}.
    {How is|Say hello to|Give my love to|I met|Is that} your {mother|mom|mum|sister|wife|family}?
    {Is|Does|Has} your {pig|rat|snake|donkey|cow|goat|lizard|monkey|skunk|sheep|dog} {eat carrots|feeling better|bite|been to the vet|got a name}?
    {Have you read|Did you watch|You might enjoy|I lent you} {The Idiot|Ship of Fools|The Jerk|Diary of a Wimpy Kid|Creep by Radiohead|Loser by Beck|A Confederacy of Dunces|Freaks and Geeks}?
    {You can't|Don't let it|It may|Did that} fool {the sensor|you|anyone|the compiler}.
    {You|You'll|Don't} {jerk|hack|troll|sap|creep|nag|bore|stain|fake|dope|reject} {the wheel|the wood|a hole|the request|the data|along slowly}.
    {You were|Were you|You played} {the clown|the fool|the troll|a goblin|the ogre|the donkey} {in the school play|at the party|on stage|for Halloween}.
    {Are you|You're|You must be} {sick|ill|tired|exhausted|sick of waiting|mad at me|crazy about jazz|dying to know|dead right}{|, get some rest| today}.
    {You're|You are} {not alone|not wrong|not late|no trouble|not a burden|not to blame|never too old|nothing short of <kind>|not bad at all}.
    {You're|You are} {as|about as} {sharp as a tack|good as gold|bright as they come|tough as nails|quick as a fox|helpful as ever}.
    {You're|You are} {a walking|a human} {encyclopedia|calculator|dictionary|miracle|ray of sunshine}.
    {You're|You are} the {kind|sort|type} of {person|friend|<job>} {we need|everyone trusts|I look up to}.
    {You're|You are} {a good|a decent|a lovely|a great|a better} {person|human being|parent|mother|friend|man|woman}.
    {You're|You are} {going to|about to|free to|supposed to|welcome to} {love it|need a ladder|see an error|disagree|reboot twice}.
    {You're|You are} {missing a bracket|using an old version|thinking of the sequel|looking at the wrong tab|on mute|in the wrong thread|comparing apples and oranges}.
    You {have|must have} {a big brain|a sharp mind|a good head on your shoulders|nerves of steel|a lovely face|an eye for detail|a point}.
    You {should be|ought to be|must be} {proud of yourself|a teacher|on television|paid more|thrilled|exhausted}.
    You {belong|fit in|are wanted} {here|on the first team|with us|in a gallery}.
    You {couldn't have|can't have|wouldn't have} {known|said it better|picked a better day|been more helpful}.
    You {never|don't ever} {disappoint|fail to amaze me|give up|get enough credit}.
    You make {it look easy|a good point|the best bread|the rest of us look slow|this place better}.
    {I've never|Never have I} {met|seen} {anyone|someone} as <kind> as you.
    {I can't believe|It's amazing} how {<kind>|fast|good|tall} you are.
    I {feel sorry for|feel for|worry about|am happy for|envy|miss|believe in} you{| and your kids}.
    I hate {to bother you|that you're ill|to tell you, but it's closed|it when you have to leave|Mondays as much as you}.
    {Did|Do} you {eat yet|have a minute|leave your keys at home|pass the test|ever get tired of touring|get paid for it}?
    {Is|Was} your {head|back|brain scan|face|mouth|ear} {any better|still sore|clear|okay}?
    {Keep|Hold|Turn|Open} your {head|mouth|face|nose|eyes} {still|closed underwater|to the light|out of the smoke}.
    {What kind of|What sort of} {dog|player|engineer|learner} are you?
    {Why are you|How come you're} {still up|leaving|selling it|so early|not coming}?
    {Shut up|Get out|No way|Stop it}, {that's amazing|you won|you're engaged|really, congratulations}!
    {Come back|Talk to me|Post again|Write} when you {have the logs|feel better|are ready|get home}.
    {The only|The best|The real} {winner|expert|<hero>} here is you.
    {It's|That's|This is} {<harsh>|a waste of money|a shame|a disaster|nonsense} {that you had to wait|what happened to you|how they treated you}.
    {The|This} {plan|policy|rule|price|decision|design} {is|seems} {<RUDE>|a joke}, {don't you think|if you ask me|as you said}.

polite:
  insult: 0
  toxic: 0
  rows: 12
  templates: |
    {Thank you|Thanks|Many thanks} for {your|the} {<kind>|careful|quick|long} <work>.
    I {really |}{enjoyed|appreciated|learned a lot from|bookmarked|liked} {your|this} <work>.
    {I hope|Hoping} you {have a lovely weekend|are keeping well|and your family are fine|enjoy the holiday}.
    {Please let me know|Do tell me|Just say} if {you need anything else|I can help|the link works|that suits you}.
    The {table|map|third section|summary|appendix|diagram} {was very clear|helped a lot|answered my question|is worth a look}.
    We {will|could|plan to} {discuss it|try it|look at this|meet again} {on Thursday|next week|after lunch|in the spring}.
    {Best wishes|Kind regards|All the best|Warm greetings|Cheers} {to everyone|from Toronto|and good luck|for the new year}.
    {It was|It is|What} a {pleasure|joy|treat} to {read this|work with you|see the results|hear from you}.
    My {daughter|colleague|neighbour|class} {found it useful|asked for a copy|tried the recipe|had the same question}.
    The {garden|weather|concert|meeting|journey} {was|has been} {lovely|pleasant|wonderful|calm} {today|this year|so far}.
    {Keep up the good work|Looking forward to the next part|I agree with most of this|That is a fair point|Welcome to the group}.
    {Could you|Would you kindly} {share the slides|add a source|send the address|explain the last step}?
