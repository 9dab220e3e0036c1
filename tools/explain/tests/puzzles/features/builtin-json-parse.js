console.log(JSON.parse(' {"a":[1,-0.5e2,true,null,{}],"b":"\\u4e2d\\n\\"文","a2":[ ]} '));
console.log(JSON.parse('0'), JSON.parse(null), JSON.parse('{"x":1,"x":2,"1":0}'));
